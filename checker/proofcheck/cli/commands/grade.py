import json
from argparse import Namespace
from collections import Counter
from contextlib import closing

from proofcheck.basics.errors import FAIL, PASS, TOOL_FAULT
from proofcheck.basics.files import replacing
from proofcheck.classroom import grading
from proofcheck.cli.common import ShownProgress, open_grader, say
from proofcheck.proofs.grader import cores
from proofcheck.render.gradebook import Gradebook, summary_json, summary_text


def run(args: Namespace) -> int:
    students = grading.students_in(args.students)
    table, record = (args.out / f"{args.set}-grades.{ending}" for ending in ("csv", "json"))
    summary, exits, faults = grading.Summary(), Counter[int](), []
    with (
        open_grader(args) as grader,
        replacing(table) as csv_file,
        replacing(record) as json_file,
        ShownProgress().step(f"Grading {len(students)} students", len(students)) as advance,
        closing(grading.grade_all(grader, students, args.jobs or cores())) as graded,
    ):
        gradebook = Gradebook(grader.problem_set, csv_file)
        # Written as it goes, so that memory does not grow with the class.
        json_file.write(f'{{"id": {json.dumps(args.set)}, "students": {{')
        for done, (name, result) in enumerate(graded):
            gradebook.add(name, result)
            entry = f"{json.dumps(name)}: {json.dumps(result.to_json())}"
            json_file.write(f"{',' if done else ''}\n{entry}")
            summary.add(result)
            exits[result.exit] += 1
            if result.error:
                faults.append(f"{name}: {result.error.message.splitlines()[0]}")
            advance(done + 1)
        code = TOOL_FAULT if exits[TOOL_FAULT] else PASS if exits[PASS] == len(students) else FAIL
        by_question = json.dumps(summary_json(grader.problem_set, summary))
        json_file.write(f'\n}}, "summary": {by_question}, "exit": {code}}}\n')
    if args.json:
        with record.open(encoding="utf-8") as lines:
            for line in lines:
                print(line, end="")
        return code
    say(summary_text(grader.problem_set, summary))
    for fault in faults:
        say(f"not graded  {fault}")
    say(f"{exits[PASS]} of {len(students)} students passed. Wrote {table} and {record}.")
    return code
