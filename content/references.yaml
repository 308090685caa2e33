barut-2026:
  authors: ["Barut, Emre"]
  year: 2026
  title: Every model we fitted, from the simplest up
  venue: Report and code
  url: https://github.com/aemrebarut/eci-benchmaxxing
birnbaum-1968:
  authors: ["Birnbaum, Allan"]
  year: 1968
  title: Some latent trait models and their use in inferring an examinee’s ability
  venue: In F. M. Lord and M. R. Novick, Statistical Theories of Mental Test Scores. Addison-Wesley
cameron-2008:
  authors: ["Cameron, A. Colin", "Gelbach, Jonah B.", "Miller, Douglas L."]
  year: 2008
  title: Bootstrap-based improvements for inference with clustered errors
  venue: The Review of Economics and Statistics 90(3), 414–427
  url: https://doi.org/10.1162/rest.90.3.414
cameron-2011:
  authors: ["Cameron, A. Colin", "Gelbach, Jonah B.", "Miller, Douglas L."]
  year: 2011
  title: Robust inference with multiway clustering
  venue: Journal of Business & Economic Statistics 29(2), 238–249
  url: https://doi.org/10.1198/jbes.2010.07136
cleveland-1979:
  authors: ["Cleveland, William S."]
  year: 1979
  title: Robust locally weighted regression and smoothing scatterplots
  venue: Journal of the American Statistical Association 74(368), 829–836
  url: https://doi.org/10.1080/01621459.1979.10481038
davies-1987:
  authors: ["Davies, Robert B."]
  year: 1987
  title: Hypothesis testing when a nuisance parameter is present only under the alternative
  venue: Biometrika 74(1), 33–43
  url: https://doi.org/10.1093/biomet/74.1.33
dekoninck-2024:
  authors: ["Dekoninck, Jasper", "Müller, Mark Niklas", "Vechev, Martin"]
  year: 2024
  title: "ConStat: Performance-based contamination detection in large language models"
  venue: arXiv:2405.16281
  url: https://arxiv.org/abs/2405.16281
efron-1993:
  authors: ["Efron, Bradley", "Tibshirani, Robert J."]
  year: 1993
  title: An Introduction to the Bootstrap
  venue: Chapman & Hall
epoch-eci:
  authors: ["Epoch AI"]
  year: 2025
  title: Epoch Capabilities Index
  venue: Code
  url: https://github.com/epoch-research/eci-public
epoch-hub:
  authors: ["Epoch AI"]
  year: 2026
  title: AI Benchmarking Hub
  venue: Data set, CC-BY 4.0
  url: https://epoch.ai/benchmarks
ferrari-2004:
  authors: ["Ferrari, Silvia", "Cribari-Neto, Francisco"]
  year: 2004
  title: Beta regression for modelling rates and proportions
  venue: Journal of Applied Statistics 31(7), 799–815
  url: https://doi.org/10.1080/0266476042000214501
hansen-1996:
  authors: ["Hansen, Bruce E."]
  year: 1996
  title: Inference when a nuisance parameter is not identified under the null hypothesis
  venue: Econometrica 64(2), 413–430
  url: https://doi.org/10.2307/2171789
harrell-2015:
  authors: ["Harrell, Frank E."]
  year: 2015
  title: Regression Modeling Strategies
  venue: Second edition. Springer
  url: https://doi.org/10.1007/978-3-319-19425-7
ho-2025:
  authors: ["Ho, Anson", "Denain, Jean-Stanislas", "Atanasov, David", "Albanie, Samuel", "Shah, Rohin"]
  year: 2025
  title: A Rosetta Stone for AI benchmarks
  venue: arXiv:2512.00193
  url: https://arxiv.org/abs/2512.00193
holford-1983:
  authors: ["Holford, Theodore R."]
  year: 1983
  title: The estimation of age, period and cohort effects for vital rates
  venue: Biometrics 39(2), 311–324
  url: https://doi.org/10.2307/2531004
imbens-2008:
  authors: ["Imbens, Guido W.", "Lemieux, Thomas"]
  year: 2008
  title: "Regression discontinuity designs: A guide to practice"
  venue: Journal of Econometrics 142(2), 615–635
  url: https://doi.org/10.1016/j.jeconom.2007.05.001
lord-1980:
  authors: ["Lord, Frederic M."]
  year: 1980
  title: Applications of Item Response Theory to Practical Testing Problems
  venue: Lawrence Erlbaum Associates
mammen-1993:
  authors: ["Mammen, Enno"]
  year: 1993
  title: Bootstrap and wild bootstrap for high dimensional linear models
  venue: The Annals of Statistics 21(1), 255–285
  url: https://doi.org/10.1214/aos/1176349025
mason-1973:
  authors: ["Mason, Karen Oppenheim", "Mason, William M.", "Winsborough, H. H.", "Poole, W. Kenneth"]
  year: 1973
  title: Some methodological issues in cohort analysis of archival data
  venue: American Sociological Review 38(2), 242–258
  url: https://doi.org/10.2307/2094398
patterson-1971:
  authors: ["Patterson, H. D.", "Thompson, R."]
  year: 1971
  title: Recovery of inter-block information when block sizes are unequal
  venue: Biometrika 58(3), 545–554
  url: https://doi.org/10.1093/biomet/58.3.545
phipson-2010:
  authors: ["Phipson, Belinda", "Smyth, Gordon K."]
  year: 2010
  title: "Permutation p-values should never be zero: Calculating exact p-values when permutations are randomly drawn"
  venue: Statistical Applications in Genetics and Molecular Biology 9(1), article 39
  url: https://doi.org/10.2202/1544-6115.1585
simonsohn-2020:
  authors: ["Simonsohn, Uri", "Simmons, Joseph P.", "Nelson, Leif D."]
  year: 2020
  title: Specification curve analysis
  venue: Nature Human Behaviour 4, 1208–1214
  url: https://doi.org/10.1038/s41562-020-0912-z
srebro-2005:
  authors: ["Srebro, Nathan", "Rennie, Jason D. M.", "Jaakkola, Tommi S."]
  year: 2005
  title: Maximum-margin matrix factorization
  venue: Advances in Neural Information Processing Systems 17, 1329–1336
wood-2017:
  authors: ["Wood, Simon N.", "Fasiolo, Matteo"]
  year: 2017
  title: A generalized Fellner-Schall method for smoothing parameter optimization with application to Tweedie location, scale and shape models
  venue: Biometrics 73(4), 1071–1081
  url: https://doi.org/10.1111/biom.12666
wu-1986:
  authors: ["Wu, C. F. J."]
  year: 1986
  title: Jackknife, bootstrap and other resampling methods in regression analysis
  venue: The Annals of Statistics 14(4), 1261–1295
  url: https://doi.org/10.1214/aos/1176350142
zhang-2024:
  authors: ["Zhang, Hugh", "Da, Jeff", "Lee, Dean", "others"]
  year: 2024
  title: A careful examination of large language model performance on grade school arithmetic
  venue: arXiv:2405.00332
  url: https://arxiv.org/abs/2405.00332
