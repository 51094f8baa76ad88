"""Local pages. `server`, `guard`, `site` and `static/` serve any page; `play/` is game night."""
