"""Writing all that `grade` leaves in its folder, a student at a time."""

import json
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

from proofcheck.basics.files import replacing, write_whole
from proofcheck.classroom.record import Graded
from proofcheck.classroom.similarity import Similarity
from proofcheck.classroom.students import file_name
from proofcheck.classroom.summary import Summary
from proofcheck.render import feedback, overview
from proofcheck.render.gradebook import FileList, Gradebook, student_json, summary_json
from proofcheck.render.lms import CanvasImport, MoodleImport


class ClassFiles(ExitStack):
    """The tables take the place of the last run's only if this is left without an error."""

    def __init__(self, folder: Path, set_id: str, summary: Summary) -> None:
        super().__init__()
        self._folder, self._id, self._summary = folder, set_id, summary
        self.record = self.path("grades.json")

    def path(self, ending: str) -> Path:
        return self._folder / f"{self._id}-{ending}"

    def _open(self, ending: str) -> TextIO:
        return self.enter_context(replacing(self.path(ending)))

    def begin(self, key: str, worth: Mapping[str, float]) -> None:
        possible = self._summary.possible
        self._tables = (
            Gradebook(self._open("grades.csv"), worth),
            FileList(self._open("files.csv"), self._summary.unused),
            CanvasImport(self._open("canvas.csv"), self._id, possible),
            MoodleImport(self._open("moodle.csv"), possible),
        )
        self._json, self._separator = self._open("grades.json"), ""
        self._json.write(f'{json.dumps({"id": self._id, "key": key})[:-1]}, "students": {{')

    def add(self, graded: Graded) -> None:
        for table in self._tables:
            table.add(graded)
        name = graded.student.id
        self._json.write(
            f"{self._separator}\n{json.dumps(name)}: {json.dumps(student_json(graded))}"
        )
        self._separator = ","
        page = self._folder / "feedback" / f"{file_name(name)}.html"
        write_whole(page, feedback.render(graded))

    def end(self, similarity: Similarity) -> None:
        summary = self._summary
        write_whole(self.path("class.html"), overview.render(self._id, summary, similarity.leads()))
        rest = {
            "summary": summary_json(summary),
            "similar": [
                {
                    "question": lead.question,
                    "students": lead.students,
                    "reference": lead.is_of_reference,
                    "share": round(lead.share, 2),
                }
                for lead in similarity.leads()
            ],
            "absent": summary.absent,
            "unused": dict(summary.unused),
            "exit": summary.exit,
        }
        self._json.write(f"\n}}, {json.dumps(rest)[1:]}\n")
