"""Gradescope's results.json."""

import json
from typing import Any

from proofcheck.basics.errors import TOOL_FAULT
from proofcheck.engine.result import Result
from proofcheck.render.text import describe, printable, score


def render(result: Result) -> str:
    lines = [result.error.message if result.error else score(result), *result.warnings]
    document: dict[str, Any] = {
        "output": printable("\n".join(lines)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "extra_data": {"lean": result.lean},
    }
    # Without a score or tests, Gradescope reports that the autograder failed: no mark is given.
    if result.exit != TOOL_FAULT:
        document["score"] = result.score
        document["tests"] = [
            {
                "name": outcome.qid,
                "score": outcome.earned,
                "max_score": outcome.points,
                "status": "passed"
                if result.is_done(outcome) and outcome.earned == outcome.points
                else "failed",
                "output": describe(outcome),
            }
            for outcome in result.outcomes
        ]
    return json.dumps(document, indent=1) + "\n"
