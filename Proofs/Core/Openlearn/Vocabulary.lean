import Proofs.Core.Openlearn.Vocabulary.Numbers
import Proofs.Core.Openlearn.Vocabulary.Sets
import Proofs.Core.Openlearn.Vocabulary.Vectors

/-!
# The words that the problems share

Write `open Toolkit Vocabulary` to use them. A word that one problem needs is defined in its file.

* `Vocabulary.Numbers`: even and odd, primes, rational numbers, square roots and limits
* `Vocabulary.Sets`: sets, bijections and directed graphs
* `Vocabulary.Vectors`: `∑ i, f i`, vectors and matrices

`K` is any ordered field, so what is proved about it holds for the real numbers.
-/
