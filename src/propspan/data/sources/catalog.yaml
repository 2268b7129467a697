# The keys are explained in source.py. Most addresses are third parties' copies, pinned to a commit,
# because the publishers' own need a login or have moved.

# Corpora

ptc: &ptc
  address: https://codeload.github.com/davideturco/SemEval2020-Task11/tar.gz/4e9cb45c33aeb18d063bae8178ac8d0c644f3a59
  file: ptc.tar.gz
  checksum: 2ac0e282369d5a4d249015852edb26a2d9d839e359ed39fa6e3cc78ac57b7427
  checksum_kind: content
  archive:
    root: &ptc-root SemEval2020-Task11-4e9cb45c33aeb18d063bae8178ac8d0c644f3a59/datasets
    members: [train-articles/*.txt, dev-articles/*.txt, train-task-*.labels, dev-task-*.labels]
  publishers: Da San Martino et al. 2020 (SemEval-2020 Task 11), propaganda.qcri.org/ptc
  terms: The training texts and labels are Zenodo record 3952415, reported by others as CC BY 4.0

ptc-test:
  <<: *ptc
  file: ptc-test.tar.gz
  checksum: 3930f671987edf0b6a6a8019d615c64927934418f8fc71e0cf613c42700e93dc
  archive:
    root: *ptc-root
    members: [test-articles/*.txt, test-task-tc-template.out]

nlp4if:
  address: https://codeload.github.com/hungryjireh/prta/tar.gz/dfc1a55c93db6f51426ad485d72505870090907f
  file: nlp4if.tar.gz
  checksum: d80cb4b96ec46b4c8a306c3c85cc9740b5eea5a0ac137a1fa42985323ba11166
  checksum_kind: content
  archive:
    root: prta-dfc1a55c93db6f51426ad485d72505870090907f/data/protechn_corpus_eval
    members: [train/article*, dev/article*, test/article*, test/test.task-SLC.labels]
  publishers: Da San Martino et al. 2019
  terms: Research only

essays:
  address: https://codeload.github.com/textmining-project/ArgumentMining-Backend/tar.gz/a6ec6cba0be8012029d0b97d10fc4407ec3ecf7d
  file: essays.tar.gz
  checksum: 181a27b2d449a8d993c6be72c9c08ba988a40076d60abb0a24ad34b0225a68ee
  checksum_kind: content
  archive:
    root: ArgumentMining-Backend-a6ec6cba0be8012029d0b97d10fc4407ec3ecf7d/bratessays
    members: [essay*.txt, essay*.ann]
  publishers: Stab and Gurevych 2014, UKP Lab, TU Darmstadt
  terms: Treat as research only, with no redistribution

news-train: &news
  address: https://raw.githubusercontent.com/akalamaras/COM3610-Hyperpartisan-News-Detection/bb3190bb5c3c471ca7fe92398eae22af87c0d280/datasets/articles-training-byarticle-20181122.xml
  file: articles-training-byarticle-20181122.xml
  checksum: d93839c366c03560c6f82ed4090ad6fccd55ab90b75c0f23be7befda026f8f02
  publishers: Kiesel et al. (SemEval-2019 Task 4), Zenodo record 5776081
  terms: CC BY 4.0

news-test:
  <<: *news
  address: https://raw.githubusercontent.com/akalamaras/COM3610-Hyperpartisan-News-Detection/bb3190bb5c3c471ca7fe92398eae22af87c0d280/datasets/articles-test-byarticle-20181207.xml
  file: articles-test-byarticle-20181207.xml
  checksum: 8a82656527a196c9b9c5d028d7cfbc7675037a67c9f230c8e5907f783a48ca34

allsides:
  address: https://codeload.github.com/ramybaly/Article-Bias-Prediction/tar.gz/ced8111a720948e6a410e52031ace99c4e53f096
  file: allsides.tar.gz
  checksum: 9b1704079d20d2d3532e3d20caed7784d62e093dcac4c4860952b3c29e1827f1
  checksum_kind: content
  archive:
    root: Article-Bias-Prediction-ced8111a720948e6a410e52031ace99c4e53f096/data/jsons
    # A sixth of the articles. One of the others copies an article of PTC test.
    members: ["[0-9]*.json"]
  publishers: Baly et al. 2020
  terms: Research only; the texts are their outlets'

arpro:
  address: https://raw.githubusercontent.com/MaramHasanain/ArMPro/4caa4d3b9f45bc749e7865a88a61d1024b090eac/dataset/text/V1/span/ArMPro_span_dev.jsonl
  file: ArMPro_span_dev.jsonl
  checksum: 74c2af7b6d3834d29e612b3220a3ea04389d972d05c0946954b28dc16336dba9
  publishers: Hasanain et al. 2024 (ArPro)
  terms: CC BY-NC-SA 4.0

unlp:
  address: https://raw.githubusercontent.com/unlp-workshop/unlp-2025-shared-task/f39ef3247a63785e1a16f7474e1416716a1f8436/data/span_detection/train.parquet
  file: unlp2025-train.parquet
  checksum: 99e9a9d9e0b376026ea8c28461ad4a5dd3e0b223d640510c9107278d46c19e36
  publishers: The shared task of UNLP 2025
  terms: CC BY-NC-SA 4.0

ntrex:
  address: https://codeload.github.com/MicrosoftTranslator/NTREX/tar.gz/8561f6a622db9edad1217683e5c83daefd8bb2bf
  file: ntrex.tar.gz
  checksum: 209733dacaab97f703c13dfab1c84180d26fe264be11ec491f01574af484a2ed
  checksum_kind: content
  archive:
    root: NTREX-8561f6a622db9edad1217683e5c83daefd8bb2bf/NTREX-128
    members:
      - newstest2019-src.eng.txt
      - newstest2019-ref.arb.txt
      - newstest2019-ref.deu.txt
      - newstest2019-ref.fra.txt
      - newstest2019-ref.rus.txt
      - newstest2019-ref.spa.txt
      - newstest2019-ref.ukr.txt
      - newstest2019-ref.zho-CN.txt
  publishers: Federmann et al. 2022 (NTREX-128)
  terms: CC BY-SA 4.0

gum:
  address: https://codeload.github.com/amir-zeldes/gum/tar.gz/72ce5ac14978a324c2fd18d49484e65292cbe316
  file: gum.tar.gz
  checksum: 7adaf9b6e159834bb06cbedc67311f331ff621cdfd3856795664f58ef8c049f4
  checksum_kind: content
  archive:
    root: gum-72ce5ac14978a324c2fd18d49484e65292cbe316/dep
    members:
      - GUM_academic_*.conllu
      - GUM_bio_*.conllu
      - GUM_textbook_*.conllu
      - GUM_voyage_*.conllu
      - GUM_whow_*.conllu
  publishers: Zeldes 2017 (GUM)
  terms: Creative Commons, by genre; some of it non-commercial

# Lexicons

inquirer:
  address: https://raw.githubusercontent.com/Yessine-iut/stage/7c39df0a400734fdfdb61f327497588fff1f084f/Stage/span_boundary_detection/Lexicon/inquirerbasic.csv
  file: inquirerbasic.csv
  checksum: 76eb301e0907ec4fe1531e02c8a037841a188a98b07ee17592cdee5643b128cb
  publishers: The General Inquirer, Harvard University
  terms: No licence seen
  rows: 11788

concreteness:
  address: https://raw.githubusercontent.com/ArtsEngine/concreteness/0e52728a0c419c7755924b6c8b9d467b3c01720b/Concreteness_ratings_Brysbaert_et_al_BRM.txt
  file: Concreteness_ratings_Brysbaert_et_al_BRM.txt
  checksum: 0b4082dbd38585b0ee1fd258145b7a50592f8d0d98e5fc6b6844ceef3cd8ecc8
  publishers: Brysbaert et al. 2013
  terms: No licence seen
  rows: 39954

subjectivity:
  address: https://raw.githubusercontent.com/Yessine-iut/stage/7c39df0a400734fdfdb61f327497588fff1f084f/Stage/span_boundary_detection/Lexicon/subjectivity_clues_hltemnlp05/subjclueslen1-HLTEMNLP05.tff
  file: subjclueslen1-HLTEMNLP05.tff
  checksum: 0703a3e4f535aefd899ea23be5e04785b8b4f29b88956d2c9ecf451b54d3f473
  publishers: Wilson et al. 2005 (MPQA)
  terms: Reported as GPL
  rows: 8222

sentiwordnet:
  address: https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/sentiwordnet.zip
  file: sentiwordnet.zip
  checksum: 264f678751c4f6f3018e92eda319cca50510b0630c23e99de8c7840674bf5a1e
  checksum_kind: content
  archive:
    root: sentiwordnet
    members: [SentiWordNet_3.0.0.txt]
  publishers: Baccianella et al. 2010, ISTI-CNR
  terms: CC BY-SA 3.0
  rows: 117659

depechemood-plus:
  address: https://raw.githubusercontent.com/marcoguerini/DepecheMood/c12a1780a200b629a23c575ae5ae1977efbdd7c1/DepecheMood++/DepecheMood_english_token_full.tsv
  file: DepecheMood_english_token_full.tsv
  checksum: 3d4e1e5569094bab4c04327d9394743d62d6b036
  checksum_kind: git-blob
  publishers: Araque et al. 2019
  terms: For research

depechemood-2014:
  address: https://raw.githubusercontent.com/marcoguerini/DepecheMood/c12a1780a200b629a23c575ae5ae1977efbdd7c1/DepecheMood/DepecheMood_normfreq.txt
  file: DepecheMood_normfreq.txt
  checksum: 7c04652a82a1c8c9fbb8b08e5fcebd3c3b033d3c25b6c87e4938609b55c1980c
  publishers: Staiano and Guerini 2014
  terms: For research
  rows: 37771

vad:
  address: https://raw.githubusercontent.com/JULIELab/XANEW/87a6d970161accd70f8856ae3d8795d54c89938e/Ratings_Warriner_et_al.csv
  file: Ratings_Warriner_et_al.csv
  checksum: 78ac8107c78e116bb96538fae4faa47281a155f5f8fe39f30bbc6ea3db05b446
  publishers: Warriner et al. 2013
  terms: Reported as CC BY-NC-ND 3.0
  rows: 13915

connotation:
  address: https://raw.githubusercontent.com/Yessine-iut/stage/7c39df0a400734fdfdb61f327497588fff1f084f/Stage/span_boundary_detection/Lexicon/connotation_lexicon_a.0.1.csv
  file: connotation_lexicon_a.0.1.csv
  checksum: 1542394a8919d3776ccda0cb41acac268ebd912ebd8b63927471d05a737204ff
  publishers: Feng et al. 2013
  terms: No licence seen
  rows: 93874

politeness-positive: &politeness
  address: https://raw.githubusercontent.com/sudhof/politeness/67161948cdb88bae55e1bbf85b12efb71882c027/features/liu-positive-words.txt
  file: liu-positive-words.txt
  checksum: e2c03013fc858f2e65d47fab056b94cf94bd8b09b918f7febe7db61a730ff5a1
  publishers: Hu and Liu's lists, as used by Danescu-Niculescu-Mizil et al. 2013
  terms: In an Apache-2.0 repository
  rows: 2006

politeness-negative:
  <<: *politeness
  address: https://raw.githubusercontent.com/sudhof/politeness/67161948cdb88bae55e1bbf85b12efb71882c027/features/liu-negative-words.txt
  file: liu-negative-words.txt
  checksum: 96fc3bf25809bc9269e4d273dc62f387964c1537e248e80195d852755d1fd0f1
  rows: 4783

imageability-predicted:
  address: https://raw.githubusercontent.com/ytsvetko/metaphor/6eff584b8a61d89378dd21a1e18387b1bda884aa/resources/imageability/en/imageability.predictions
  file: imageability.predictions
  checksum: d18b419f98138bbe7020e9664938f78db8d15c80
  checksum_kind: git-blob
  publishers: Tsvetkov et al. 2014
  terms: ODbL

imageability-seeds:
  address: https://raw.githubusercontent.com/ytsvetko/metaphor/6eff584b8a61d89378dd21a1e18387b1bda884aa/resources/imageability/en_training_data/train.labels
  file: imageability-train.labels
  checksum: 71e5cc41d5299fc13125f88e3287e3b2183e1df7141c63516af123d2821f3cf9
  publishers: Tsvetkov et al. 2014
  terms: ODbL
  rows: 1143
