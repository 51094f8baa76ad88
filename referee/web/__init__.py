"""Local pages. `server`, `guard`, `site` and `static/` serve any page; `night/` is game night."""
