"""What the editor asks of a session: the goal, a name's type, and ways to go on."""

from collections.abc import Awaitable, Callable

from proofcheck.workbench import views
from proofcheck.workbench.lean.sessions import Session
from proofcheck.workbench.pages import Json

_MOST_COMPLETIONS = 60


async def goals(session: Session, position: Json) -> list[str] | None:
    """None outside a proof."""
    if found := await session.ask_at("$/lean/plainGoal", position):
        return list(found["goals"])
    found = await session.ask_at("$/lean/plainTermGoal", position)
    return [found["goal"]] if found else None


async def hover(session: Session, position: Json) -> Json | None:
    if not (found := await session.ask_at("textDocument/hover", position)):
        return None
    return {"range": found["range"], **views.of_prose(found["contents"]["value"])}


async def completions(session: Session, position: Json, typed: str) -> list[Json]:
    """Lean offers every name that has the typed letters in their order, which can be thousands."""

    def distance(item: Json) -> tuple[bool, bool, int]:
        label = item["label"]
        return not label.startswith(typed), typed not in label, len(label)

    found = await session.ask_at("textDocument/completion", position)
    items = {item["label"]: item for item in found["items"]} if found else {}
    return sorted(items.values(), key=distance)[:_MOST_COMPLETIONS]


async def type_of_completion(session: Session, item: Json) -> str:
    found = await session.ask("completionItem/resolve", item)
    return str(found.get("detail", "")) if found else ""


BY_NAME: dict[str, Callable[..., Awaitable[object]]] = {
    query.__name__: query for query in (goals, hover, completions, type_of_completion)
}
