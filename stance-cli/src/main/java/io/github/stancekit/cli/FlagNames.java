package io.github.stancekit.cli;

import static java.util.Map.entry;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Turns the options that the library's messages name, as in "(option idColumn)", into flags. */
final class FlagNames {
  private static final Pattern OPTION =
      Pattern.compile("(?<=\\(|, )option ([a-z][A-Za-z]*)(?=[ ,)])");

  /** The options whose flag is not their name with hyphens. */
  private static final Map<String, String> OTHERWISE =
      Map.ofEntries(
          entry("answerTokens", "--llm-answer-tokens"),
          entry("cache", "--llm-cache"),
          entry("clusterColumn", "--cluster"),
          entry("concurrency", "--llm-concurrency"),
          entry("endpoint", "--llm"),
          entry("groupColumn", "--group"),
          entry("mapLabel", "--label-map"),
          entry("maxRequests", "--llm-max-requests"),
          entry("maxTokens", "--llm-max-tokens"),
          entry("modelName", "--llm-model"),
          entry("timeout", "--llm-timeout"),
          entry("withoutHeader", "--no-header"),
          entry("wording", "--favor-wording"));

  private FlagNames() {}

  static String in(String message) {
    return OPTION.matcher(message).replaceAll(found -> of(found.group(1)));
  }

  static String of(String option) {
    String words = option.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
    return OTHERWISE.getOrDefault(option, "--" + words.replaceFirst("^with-", ""));
  }
}
