import numpy as np
import pytest
from PIL import Image

from referee.base.errors import RefereeError
from referee.video.photo import is_photo, read_photo
from tests.video.clips import SIZE, SKIN, jpeg, looks_right, number_in, picture, write_clip


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("JPEG", "RGB"),
        ("JPEG", "CMYK"),
        ("PNG", "RGBA"),
        ("PNG", "P"),
        ("WEBP", "RGB"),
        ("BMP", "RGB"),
        ("TIFF", "RGB"),
    ],
)
def test_photos_are_known_and_read_by_content(kind, mode, tmp_path):
    path = tmp_path / "Katrīna 猪.mp4"
    photo = Image.fromarray(picture(5, (129, 65))).convert(mode, palette=Image.Palette.ADAPTIVE)
    photo.save(path, kind, quality=95) if kind in ("JPEG", "WEBP") else photo.save(path, kind)
    assert is_photo(path)
    frame = read_photo(path)
    assert (frame.time, number_in(frame), frame.width, frame.height) == (0, 5, *SIZE)
    assert looks_right(frame)


@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(2, np.fliplr), (3, lambda a: np.rot90(a, 2)), (6, np.rot90), (8, lambda a: np.rot90(a, 3))],
)
def test_exif_orientation_is_applied(orientation, stored, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(stored(picture(5))).save(tmp_path / "a.jpg", exif=exif, quality=95)
    frame = read_photo(tmp_path / "a.jpg")
    assert number_in(frame) == 5
    assert looks_right(frame)


@pytest.mark.parametrize(
    ("pixels", "seen"),
    [
        (np.full((32, 32), 100, np.uint8), 100),
        (np.full((32, 32), 100 * 257, np.uint16), 100),
        (np.full((32, 32, 4), (*SKIN, 0), np.uint8), 128),
    ],
    ids=["grey", "16-bit grey", "transparent"],
)
def test_grey_and_transparent_photos(pixels, seen, tmp_path):
    Image.fromarray(pixels).save(tmp_path / "a.png")
    assert read_photo(tmp_path / "a.png").rgb()[9, 9] == pytest.approx([seen] * 3, abs=2)


def test_a_large_photo_is_shrunk(tmp_path):
    (tmp_path / "a.jpg").write_bytes(jpeg(5, (3200, 1800)))
    frame = read_photo(tmp_path / "a.jpg")
    assert (frame.width, frame.height, number_in(frame)) == (2560, 1440, 5)


def test_videos_folders_and_missing_files_are_not_photos(tmp_path):
    assert not any(map(is_photo, [write_clip(tmp_path / "a.mp4"), tmp_path, tmp_path / "b.jpg"]))


def claiming(side):
    """A JPEG whose header gives another size."""
    data = jpeg(0)
    start = data.index(b"\xff\xc0") + 5
    return data[:start] + side.to_bytes(2) * 2 + data[start + 4 :]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a photo"),
        (jpeg(85)[:700], "damaged"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (claiming(12_000), "limit is 12800x9600"),
        (claiming(60_000), "limit is 12800x9600"),
    ],
    ids=["empty", "cut short", "HEIC", "large", "huge"],
)
def test_a_bad_photo_is_refused_by_name(data, cause, tmp_path, capfd, recwarn):
    (tmp_path / "us.jpg").write_bytes(data)
    with pytest.raises(RefereeError, match=rf"us\.jpg .*{cause}"):
        read_photo(tmp_path / "us.jpg")
    assert (capfd.readouterr().err, len(recwarn)) == ("", 0)
