package io.github.stancekit.internal.hub;

import io.github.stancekit.Progress;
import java.util.Map;

/** The models that the library picks by itself, each fixed to a commit and to its files' hashes. */
public enum PinnedModels {
  ZERO_SHOT(
      "MoritzLaurer/deberta-v3-base-zeroshot-v2.0",
      "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8",
      "f197b762013995bddcb8dd6f758f60b716bc0dfe",
      "f9bbf3fa0b51e2c1d9c2bf284e3de29c542720c7",
      "6e8f2af78c828dcbd5243aac40fb87430376f0b8a9c288f4993df3ea3558d557"),
  READER(
      "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
      "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
      "f5ae94167b1efbea3338ba93860abddc9f0de5f3",
      "f9bbf3fa0b51e2c1d9c2bf284e3de29c542720c7",
      "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707"),
  SMALL(
      "cross-encoder/nli-deberta-v3-xsmall",
      "a150876415327c80daeff35ca6f68f5ed8cf5c24",
      "855bc825dc75ef9bc0a33ca9619d2870531d4274",
      "12cc2e86bad0e731393847b017b32a7405ebd4f8",
      "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9"),
  LARGE(
      "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
      "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
      "4132f0331b3d94b85de11ade18e48e0dae07d2d2",
      "08e1fd9af8a65c4ab19cb0b3f6e1a83ee911f8fb",
      "c03cd208bf920b4fbbb182a0535859a566e8acc3477d2b536bf87b769978524b"),
  MULTILINGUAL(
      "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
      "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
      "55f2e5c85e7becd0f4214f663141399697b94356",
      "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a",
      "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541"),
  MINI_LM(
      "sentence-transformers/all-MiniLM-L6-v2",
      "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
      "72b987fd805cfa2b58c4c8c952b274a11bfd5a00",
      "cb202bfe2e3c98645018a6d12f182a434c9d3e02",
      "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db");

  private final String name;
  private final String commit;

  @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
  private final Map<String, String> hashes;

  PinnedModels(String name, String commit, String config, String tokenizer, String weights) {
    this.name = name;
    this.commit = commit;
    hashes =
        Map.of("config.json", config, "tokenizer.json", tokenizer, "model.safetensors", weights);
  }

  public String repository() {
    return name;
  }

  /** Opens a repository, at its pin if it has one and no other revision is named. */
  public static HubRepository open(HubSettings settings, String reference, Progress progress) {
    for (PinnedModels model : values()) {
      String pin = model.name + "@" + model.commit;
      if (reference.equals(model.name) || reference.equals(pin)) {
        return new HubRepository(settings, pin, model.hashes, progress);
      }
    }
    return new HubRepository(settings, reference, Map.of(), progress);
  }
}
