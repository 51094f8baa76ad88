"""The circle as the page draws it: who each camera sees, and where someone could be left out."""

from referee.match.engine import Engine
from referee.people.sighting import Claim
from referee.people.stretches import is_closed, rows_of, stretches_of
from referee.video.mosaic import Mosaic
from referee.web.play.view import View


def ring_view(engine: Engine, mosaic: Mosaic) -> View | None:
    if len(mosaic.cameras) == 1:
        return None
    rows, clocks = rows_of(engine.seen.faces), [frame.clock for frame in mosaic.latest.values()]
    stretches = stretches_of(list(rows.values()))
    width, height = (max(side, 1) for side in mosaic.size)

    def spot(camera: int, x: float = 0, y: float = 0) -> View:
        """As shares of the mosaic."""
        left, top = mosaic.corner(camera)
        return {"x": round((left + x) / width, 2), "y": round((top + y) / height, 2)}

    cameras = [{"number": n, "sees": rows.get(n, []), **spot(n)} for n in mosaic.cameras]
    seen_again = [
        {"track": face.track, **spot(view.track.camera, view.x, view.y + view.width)}
        for face in engine.seen.present
        for view in face.views
        if view.claim >= Claim.ODD and view.x + mosaic.corner(view.track.camera)[0] != face.x
    ]
    present = {seen.track for seen in engine.seen.present}
    unfound = [
        p.id for p in engine.roster.playing if engine.roster.track_of.get(p.id) not in present
    ]
    return {
        "cameras": cameras,
        "seen_again": seen_again,
        "stretches": stretches,
        "is_closed": len(stretches) == 1 and is_closed(list(rows.values())),
        "unfound": unfound,
        "is_timed": len({clock.anchor for clock in clocks}) == 1,
    }
