"""JUnit XML: a test case for each question."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from proofcheck.engine.result import Result, Status
from proofcheck.render.text import describe, printable


def render(result: Result) -> str:
    name = printable(result.id or "proofcheck")
    suite = Element("testsuite", name=name)
    properties = SubElement(suite, "properties")
    SubElement(properties, "property", name="lean", value=result.lean or "none")
    for outcome in result.outcomes:
        case = SubElement(suite, "testcase", name=outcome.qid, classname=name)
        case.set("time", f"{outcome.seconds:.3f}")
        summary = printable(outcome.message.partition("\n")[0])
        if not result.is_done(outcome):
            failure = SubElement(case, "failure", message=summary, type=str(outcome.reason))
            failure.text = describe(outcome)
        elif outcome.status is not Status.PASS:
            SubElement(case, "skipped", message=summary)
    if result.error:
        case = SubElement(suite, "testcase", name="grading", classname=name, time="0.000")
        SubElement(case, "error", message=printable(result.error.message))
    counted = {"tests": "testcase", "failures": "*/failure", "errors": "*/error"}
    counts = {name: str(len(suite.findall(path))) for name, path in counted.items()}
    counts["time"] = f"{sum(outcome.seconds for outcome in result.outcomes):.3f}"
    suite.attrib |= counts | {"skipped": str(len(suite.findall("*/skipped")))}
    root = Element("testsuites", counts)
    root.append(suite)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
