import json
from argparse import Namespace
from collections import Counter
from contextlib import closing

from proofcheck.basics.errors import FAIL, PASS, TOOL_FAULT, ToolError
from proofcheck.basics.files import replacing
from proofcheck.classroom import grading
from proofcheck.classroom.summary import Summary
from proofcheck.cli.common import ShownProgress, open_engine, say
from proofcheck.course.loading import load_set
from proofcheck.engine.proving import cores
from proofcheck.render.gradebook import Gradebook, summary_json, summary_text


def run(args: Namespace) -> int:
    problem_set = load_set(args.set, args.course)
    if problem_set.is_released:
        raise ToolError(
            f"{problem_set.key_file} is a released key, which has no answers to grade by. Name "
            "your own course with --course."
        )
    students = grading.students_in(args.students)
    table, record = (args.out / f"{args.set}-grades.{ending}" for ending in ("csv", "json"))
    qids = [question.id for question in problem_set.questions]
    summary, exits, faults = Summary(qids), Counter[int](), []
    with (
        open_engine(args) as engine,
        replacing(table) as csv_file,
        replacing(record) as json_file,
        ShownProgress().step(f"Grading {len(students)} students", len(students)) as advance,
        closing(grading.grade_all(engine, problem_set, students, args.jobs or cores())) as graded,
    ):
        gradebook = Gradebook(qids, sum(q.points for q in problem_set.questions), csv_file)
        # Written as it goes, so that memory does not grow with the class.
        opening = {"id": args.set, "key": problem_set.key_used}
        json_file.write(f'{json.dumps(opening)[:-1]}, "students": {{')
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
        by_question = json.dumps(summary_json(summary))
        json_file.write(f'\n}}, "summary": {by_question}, "exit": {code}}}\n')
    if args.json:
        with record.open(encoding="utf-8") as lines:
            for line in lines:
                print(line, end="")
        return code
    say(f"Graded by {problem_set.key_used}.")
    say(summary_text(summary))
    for fault in faults:
        say(f"not graded  {fault}")
    say(f"{exits[PASS]} of {len(students)} students passed. Wrote {table} and {record}.")
    return code
