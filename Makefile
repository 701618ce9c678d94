PYTHON ?= python3
BIN := .venv/bin

.PHONY: example test

example: .venv/samples
	$(BIN)/python -c "from PIL import Image; from skimage import data; Image.fromarray(data.chelsea()).save('cat.png')"
	$(BIN)/dehall ask cat.png "What colour is the dog?" --draw evidence.png

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q

# One stamp for each extra that has been installed.
.venv/samples .venv/dev: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --constraint constraints.txt --editable '.[$(@F)]'
	touch $@
