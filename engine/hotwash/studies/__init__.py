"""The judgements that a trial rests on. Numbers only: `hotwash.trial` reads the files."""
