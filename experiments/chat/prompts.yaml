# An ensemble in the manner of UniHD: with and without the sentence, and with no example, one or two.
- text: |
    Sentence: {sentence}
    List ten simpler {en=English|es=Spanish|pt=Portuguese} words that could replace "{target}" in this sentence.
    Give a numbered list of the words alone, best first.
  temperature: 0.3
- text: |
    Sentence: {sentence}
    List ten simpler {en=English|es=Spanish|pt=Portuguese} words that could replace "{target}" in this sentence.
    Give a numbered list of the words alone, best first.
  temperature: 0.8
- text: |
    List ten simpler {en=English|es=Spanish|pt=Portuguese} synonyms of "{target}", in the same grammatical form.
    Give a numbered list of the words alone, best first.
  temperature: 0.7
- text: |
    Word: {en=purchased|es=adquirió|pt=adquiriu}
    Simpler words: {en=bought, got, obtained|es=compró, consiguió, obtuvo|pt=comprou, conseguiu, obteve}

    Word: {target}
    Simpler words:
  system: Answer with ten words, split by commas.
  temperature: 0.6
- text: |
    Sentence: {en=She purchased a house.|es=Ella adquirió una casa.|pt=Ela adquiriu uma casa.}
    Simpler words for "{en=purchased|es=adquirió|pt=adquiriu}": {en=bought, got|es=compró, consiguió|pt=comprou, conseguiu}

    Sentence: {sentence}
    Simpler words for "{target}":
  system: Answer with ten words, split by commas.
  temperature: 0.5
- text: |
    Sentence: {en=She purchased a house.|es=Ella adquirió una casa.|pt=Ela adquiriu uma casa.}
    Simpler words for "{en=purchased|es=adquirió|pt=adquiriu}": {en=bought, got|es=compró, consiguió|pt=comprou, conseguiu}

    Sentence: {en=The climb was arduous.|es=La subida fue ardua.|pt=A subida foi árdua.}
    Simpler words for "{en=arduous|es=ardua|pt=árdua}": {en=hard, difficult|es=dura, difícil|pt=dura, difícil}

    Sentence: {sentence}
    Simpler words for "{target}":
  system: Answer with ten words, split by commas.
  temperature: 0.4
