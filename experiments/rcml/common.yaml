# What the experiments of Aleksandrova and Brochu Dufour (2022), RCML at TSAR-2022, share. It is included, and not run
# by itself.
candidates: 80  # Enough that each system's filters leave as many words as it keeps.

grid:
  dataset: tsar2022-en-test

# These apply with --stand-ins. `make vectors` installs spaCy's word vectors.
stand_ins:
  xlnet/xlnet-large-cased: FacebookAI/roberta-large
  google-bert/bert-large-uncased-whole-word-masking: google-bert/bert-large-uncased
  # LSBert's loss takes some 500 passes an instance, so it names its model apart and gets a small stand-in.
  google-bert/bert-large-uncased-whole-word-masking@main: distilbert/distilbert-base-uncased
  cc.en.300: en_core_web_lg-centred
