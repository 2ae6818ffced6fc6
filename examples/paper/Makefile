LEXGRID ?= lexgrid

# lexgrid knows for itself what is up to date, so these always run.
.PHONY: paper.pdf
paper.pdf:
	$(LEXGRID) run paper.yaml
	$(LEXGRID) paper paper.yaml --output generated
	pdflatex -halt-on-error -interaction=batchmode paper
	pdflatex -halt-on-error -interaction=batchmode paper
