sources:
  provider: internal/provider in github.com/hashicorp/terraform-provider-random, which pulumi-random wraps

replacing:
  - at:
      - RandomPassword|RandomString length|lower|upper|numeric|special|override_special|min_*
      - RandomId byte_length|prefix
      - RandomPet length|prefix|separator
      - RandomInteger min|max|seed
      - RandomBytes length
      - RandomShuffle inputs|result_count|seed
    source: provider, whose plan modifiers require a replacement
