"""The findings of a run, as text, JSON, a table and a chart."""
