import json

import av
import pytest

import referee


@pytest.fixture(scope="module")
def photo(pig_match, tmp_path_factory):
    """The table while only the first player of the first round is signalling."""
    first, second = pig_match.truth["rounds"][0]["signals"][:2]
    path = tmp_path_factory.mktemp("photos") / "table.png"
    with av.open(str(pig_match.video)) as video:
        moment = (first["at"] + second["at"]) / 2 - 0.1
        next(frame for frame in video.decode(video=0) if frame.time >= moment).to_image().save(path)
    return path


def test_a_bad_file_is_reported_and_the_rest_are_inspected(run, photo, pig_match):
    done = run("inspect", "missing.jpg", photo, "--json")
    (report,) = map(json.loads, done.out.splitlines())
    assert done.status == 1
    assert "missing.jpg" in done.err
    assert report == referee.inspect(photo).to_json()
    assert len(report["faces"]) == pig_match.truth["players"]
    signalling = [face["seat"] for face in report["faces"] if face["signalling"]]
    assert signalling == [pig_match.truth["rounds"][0]["signals"][0]["seat"]]


def test_photos_and_clips_are_described_in_words(run, photo, first_round, pig_match):
    done = run("inspect", photo, first_round)
    assert done.status == 0
    assert done.out.count("signalling (score") == 1
    assert done.out.count("signalling from") >= pig_match.truth["players"] - 1
