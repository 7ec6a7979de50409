"""Times proofcheck beside its peers. Run it as `python -m bench`."""
