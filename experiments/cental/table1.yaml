# Table 1 is the first column of Table 3.
name: cental-table1
include: table3.yaml
metrics: ACC@1
published:
  source: Wilkens et al. (2022), CENTAL at TSAR-2022, Table 1
