"""Proofs that are alike in their terms, where that is unlikely to be chance.

The judge gives a sketch of each proof: a bounded sample of the hashes of its parts. Proofs with
one sketch are kept once, and two sketches are compared only if they share a part that few have. So
the time is linear in the class, and the sketches are on disk.
"""

import json
import math
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass

from proofcheck.basics.files import digest
from proofcheck.classroom.excerpts import excerpt_of
from proofcheck.classroom.record import Graded
from proofcheck.course.problems import ProblemSet
from proofcheck.engine.engine import Engine
from proofcheck.engine.result import Outcome
from proofcheck.toolchain.track import Track
from proofcheck.work.submission import ProofFile, Submission

REFERENCE = "the reference proof"
# Of the smaller proof's parts, each weighed by its rarity.
_LEAST_RARE_SHARE = 0.6
# A part that more different proofs than this have leads to no comparison.
_MOST_SHARERS = 12
_NEIGHBOURS = 3
# What a part counts for if the whole class has it, and the proofs agree in everything.
_COMMON_WEIGHT = 0.35
_LONGEST_EXCERPT = 8000
_SPREAD = "json_each(?) cross join spread on spread.shape = value and spread.qid = ?"
_TABLES = """
    create table proof (id text primary key, qid text, shapes text, words int, teams int);
    create table holder (proof text, student text, team text, excerpt text);
    create index holders on holder (proof, team);
    create table part (shape int, qid text, proof text, primary key (shape, qid, proof))
        without rowid;
    create table lead (evidence real, qid text, share real, one text, other text);
"""


@dataclass(frozen=True)
class Lead:
    question: str
    # Of the smaller proof's parts, the share that the other has too.
    share: float
    # Roughly, how many words of the proof are both shared and rare in the class.
    evidence: float
    students: tuple[str, ...]
    is_of_reference: bool
    # Two of the proofs, each with whose it is.
    pair: tuple[tuple[str, str], tuple[str, str]]


class Similarity:
    def __init__(self, problem_set: ProblemSet) -> None:
        self._set = problem_set
        self._questions = {question.id: question for question in problem_set.questions}
        self._tracks: set[tuple[str, str]] = set()
        # With no name, it is a temporary file.
        self._db = sqlite3.connect("")
        self._db.executescript(_TABLES)

    def close(self) -> None:
        self._db.close()

    def add(self, graded: Graded) -> None:
        student = graded.student
        for outcome in (outcome for outcome in graded.result.outcomes if outcome.shapes):
            team = digest(student.team or student.id)
            self._add(outcome, student.id, team, *graded.excerpts[outcome.qid])
            self._tracks.add((outcome.qid, outcome.track))

    def add_references(self, engine: Engine) -> None:
        """Of the questions that somebody proved, on the tracks that they used."""
        for track in Track:
            proofs = {
                qid: ProofFile("reference.lean", question.lean[track].reference, is_own=True)
                for qid, question in self._questions.items()
                if (qid, track) in self._tracks
            }
            if proofs:
                result = engine.check(self._set, Submission(proofs=proofs), list(proofs))
                for outcome in (outcome for outcome in result.outcomes if outcome.shapes):
                    excerpt = excerpt_of(self._questions[outcome.qid], outcome.text, track)
                    self._add(outcome, REFERENCE, "", *excerpt)

    def _add(self, outcome: Outcome, student: str, team: str, excerpt: str, words: int) -> None:
        run, shapes = self._db.execute, sorted(set(outcome.shapes))
        proof = digest(outcome.qid, shapes)[:16]
        new = (proof, outcome.qid, json.dumps(shapes), words)
        if run("insert or ignore into proof values (?, ?, ?, ?, 0)", new).rowcount:
            parts = ((shape, outcome.qid, proof) for shape in shapes)
            self._db.executemany("insert into part values (?, ?, ?)", parts)
        if not run("select 1 from holder where proof = ? and team = ?", (proof, team)).fetchone():
            run(
                "update proof set teams = teams + 1, words = min(words, ?) where id = ?",
                (words, proof),
            )
        run(
            "insert into holder values (?, ?, ?, ?)",
            (proof, student, team, excerpt[:_LONGEST_EXCERPT]),
        )

    def compare(self) -> None:
        run = self._db.execute
        self._db.executescript("""
            create table spread (shape int, qid text, teams int, proofs int,
                primary key (shape, qid)) without rowid;
            insert into spread select shape, part.qid, sum(teams), count(*)
                from part join proof on proof = id group by shape, part.qid;
        """)
        for qid, provers in run("select qid, sum(teams) from proof group by qid").fetchall():
            # The more pairs there are, the longer the proofs that coincide by chance.
            enough = 20 + 4 * math.log2(provers)
            long = "select id, shapes, words, teams from proof where qid = ? and words >= ?"
            for proof in run(long, (qid, enough)):
                leads = self._leads_from(qid, provers, *proof)
                found = [lead for lead in leads if lead[0] >= enough]
                self._db.executemany("insert into lead values (?, ?, ?, ?, ?)", found)

    def _leads_from(
        self, qid: str, provers: int, proof: str, shapes: str, words: int, teams: int
    ) -> Iterator[tuple[float, str, float, str, str]]:
        weights = self._weights(qid, provers, shapes)
        if teams > 1:
            rarity = max(sum(weights.values()) / len(weights), _COMMON_WEIGHT)
            yield words * rarity, qid, 1, proof, proof
        neighbours = self._db.execute(
            f"""select id, shapes, words from proof join (
                select proof, count(*) as shared from {_SPREAD}
                cross join part on part.shape = value and part.qid = spread.qid
                where proofs <= ? and proof > ? group by proof order by shared desc, proof limit ?
            ) on proof = id""",
            (shapes, qid, _MOST_SHARERS, proof, _NEIGHBOURS),
        )
        for other, its_shapes, its_words in neighbours.fetchall():
            theirs = self._weights(qid, provers, its_shapes)
            shared = weights.keys() & theirs.keys()
            rare, fewest = sum(weights[one] for one in shared), min(len(weights), len(theirs))
            # A small class shows less of what is common.
            least = max(_LEAST_RARE_SHARE, 0.55 + 1 / provers)
            if rare >= least * min(sum(weights.values()), sum(theirs.values())):
                yield min(words, its_words) * rare / fewest, qid, len(shared) / fewest, proof, other

    def _weights(self, qid: str, provers: int, shapes: str) -> dict[int, float]:
        found = self._db.execute(f"select shape, teams from {_SPREAD}", (shapes, qid))
        return {shape: _rarity(holders, provers) for shape, holders in found}

    def leads(self) -> Iterator[Lead]:
        """The strongest first."""
        run = self._db.execute
        first = """select student, excerpt, team from holder where proof = ? and team != ?
            order by team != '', rowid"""
        everyone = "select student from holder where proof in (?, ?) order by rowid"
        for evidence, qid, share, one, other in run("select * from lead order by evidence desc"):
            left = run(first, (one, "none")).fetchone()
            right = run(first, (other, left[2] if one == other else "none")).fetchone()
            names = [name for (name,) in run(everyone, (one, other))]
            students = tuple(name for name in names if name != REFERENCE)
            yield Lead(qid, share, evidence, students, REFERENCE in names, (left[:2], right[:2]))


def _rarity(holders: int, provers: int) -> float:
    """1 for a part that just two have, and 0 for one that everybody in a large class has."""
    return min(1, math.log(max(provers, 16) / holders) / math.log(max(provers, 16) / 2))
