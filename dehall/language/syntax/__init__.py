"""From characters to clauses: tokens → tagger → phrases → parser → attachment."""
