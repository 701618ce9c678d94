"""Find the prose in Markdown and JSON, and keep their shape when it is edited."""
