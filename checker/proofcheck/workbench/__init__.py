"""The local web page of `proofcheck serve`."""
