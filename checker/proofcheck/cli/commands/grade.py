import re
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from proofcheck.basics.errors import PASS
from proofcheck.classroom import roster
from proofcheck.classroom.download import Download
from proofcheck.classroom.grading import Grader, require_answers
from proofcheck.classroom.marks import Marks
from proofcheck.classroom.naming import Names
from proofcheck.classroom.similarity import Similarity
from proofcheck.classroom.students import give_distinct_ids
from proofcheck.classroom.summary import Summary
from proofcheck.cli.common import ShownProgress, open_engine, say
from proofcheck.course.loading import load_set
from proofcheck.render.class_files import ClassFiles
from proofcheck.render.gradebook import loose_ends, summary_text
from proofcheck.sandbox.limits import cores

_WRITTEN = re.compile(
    r"feedback|.*-(papers|(grades|files|canvas|moodle|marks|class|marked-work)\.\w+)"
)


def run(args: Namespace) -> int:
    problem_set = require_answers(load_set(args.set, args.course))
    people = roster.read_roster(args.roster) if args.roster else []
    names, out = Names(problem_set), args.out.resolve()
    worth = {question.id: question.points for question in problem_set.questions}

    def is_ours(path: str) -> bool:
        found = Path(path)
        return found == out or (found.parent == out and bool(_WRITTEN.fullmatch(found.name)))

    with Download(args.students, names, is_ours) as download:
        students = download.students
        if people:
            roster.enrol(students, people)
        give_distinct_ids(students)
        marks = Marks(args.out, problem_set, students)
        summary = Summary(
            list(worth), sum(worth.values()), unused=download.unused, stray_marks=marks.strays
        )
        with (
            open_engine(args) as engine,
            closing(Similarity(problem_set)) as similarity,
            ClassFiles(args.out, args.set, summary) as files,
            ShownProgress().step(f"Grading {len(students)} students", len(students)) as advance,
        ):
            files.begin(problem_set.key_used, worth)
            grader = Grader(engine, names, marks, files.path("papers"))
            with closing(grader.grade_all(students, args.jobs or cores())) as results:
                for done, graded in enumerate(results, 1):
                    for reader in (files, summary, similarity):
                        reader.add(graded)
                    advance(done)
            similarity.add_references(engine)
            similarity.compare()
            marks.save()
            files.end(similarity)
            leads = sum(1 for _ in similarity.leads())
    if args.json:
        with files.record.open(encoding="utf-8") as lines:
            for line in lines:
                print(line, end="")
        return summary.exit
    say(f"Graded by {problem_set.key_used}.")
    say("\n".join(filter(None, (summary_text(summary), loose_ends(summary)))))
    say(
        f"{summary.exits[PASS]} of {len(students)} students passed. Final marks: {summary.final}. "
        f"Leads on alike proofs: {leads}."
    )
    say(f"Wrote {files.path('grades.csv')} and more. Open {files.path('class.html')}.")
    return summary.exit
