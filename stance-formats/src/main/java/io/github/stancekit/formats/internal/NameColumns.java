package io.github.stancekit.formats.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.text.Texts;
import java.io.File;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * The columns that a file's path gives: by the user's pattern, by Spark's folders such as {@code
 * year=2024}, and by the Hub's names for splits.
 */
final class NameColumns {
  private static final Pattern FIELD =
      Pattern.compile("\\{([^{}:]+)(?::((?:[^{}]|\\{[\\d,]+})+))?}|\\*");
  private static final Pattern PARTITION = Pattern.compile("(?<=^|/)(\\w+)=([^/]*)(?=/)");
  private static final Pattern SHARD =
      Pattern.compile("(?:.*-)?(\\w+)-\\d{5}-of-\\d{5}.*|(train|validation|dev|test)\\..*");
  private static final Pattern ENDING = Pattern.compile("\\.[a-zA-Z]\\w{0,8}(\\.gz)?(#[^/]*)?$");

  private final String pattern;
  private final List<String> names = new ArrayList<>();
  private final Pattern shortest;
  private final Pattern longest;
  private final boolean hasSplits;

  NameColumns(Optional<String> given, List<StoredFile> files) {
    pattern = given.orElse("");
    FIELD
        .matcher(pattern)
        .results()
        .map(field -> field.group(1))
        .filter(Objects::nonNull)
        .forEach(name -> names.add(name.strip()));
    if (given.isPresent() && (names.isEmpty() || Set.copyOf(names).size() < names.size())) {
      throw new BadInputException(
          "the pattern "
              + Texts.quote(pattern)
              + " must name each column once, as {country}_{year} does (option withNameColumns)");
    }
    shortest = compile("?");
    longest = compile("");
    hasSplits =
        files.stream().map(NameColumns::split).distinct().count() > 1
            && files.stream().noneMatch(file -> split(file).isEmpty());
  }

  private Pattern compile(String reluctance) {
    StringBuilder regex = new StringBuilder();
    Matcher field = FIELD.matcher(pattern);
    int end = 0;
    for (int group = 0; field.find(); end = field.end()) {
      regex.append(Pattern.quote(pattern.substring(end, field.start())));
      String content = Objects.requireNonNullElse(field.group(2), "[^/]+" + reluctance);
      regex.append(field.group(1) == null ? "[^/]*" : "(?<c" + group++ + ">" + content + ")");
    }
    try {
      return Pattern.compile(regex + Pattern.quote(pattern.substring(end)));
    } catch (PatternSyntaxException e) {
      throw new BadInputException(
          "the pattern "
              + Texts.quote(pattern)
              + " has a faulty regular expression (option withNameColumns)",
          e);
    }
  }

  private static String split(StoredFile file) {
    Matcher name = SHARD.matcher(file.lastName());
    return FolderFiles.TABLE.matcher(file.name()).matches() && name.matches()
        ? Objects.requireNonNullElse(name.group(1), name.group(2))
        : "";
  }

  Map<String, String> of(StoredFile file) {
    Map<String, String> columns = new LinkedHashMap<>();
    for (Matcher folder = PARTITION.matcher(file.name()); folder.find(); ) {
      String value =
          folder
              .group(2)
              .replace("__HIVE_DEFAULT_PARTITION__", "")
              .replaceAll("%(?!\\p{XDigit}{2})", "%25");
      columns.put(folder.group(1), URLDecoder.decode(value.replace("+", "%2B"), UTF_8));
    }
    if (hasSplits) {
      columns.put("split", split(file));
    }
    if (!names.isEmpty()) {
      match(file, columns);
    }
    return columns.isEmpty() ? Map.of() : columns;
  }

  private void match(StoredFile file, Map<String, String> columns) {
    List<String> steps = List.of(file.source().replace(File.separatorChar, '/').split("/", -1));
    int depth = pattern.split("/", -1).length;
    String path = String.join("/", steps.subList(Math.max(0, steps.size() - depth), steps.size()));
    String name = ENDING.matcher(pattern).find() ? path : ENDING.matcher(path).replaceFirst("");
    Matcher one = shortest.matcher(name);
    Matcher other = longest.matcher(name);
    if (!one.matches() || !other.matches()) {
      throw new BadInputException(
          "the name of "
              + file.source()
              + " does not fit "
              + Texts.quote(pattern)
              + "; rename or move it, or change the pattern (option withNameColumns)");
    }
    for (int i = 0; i < names.size(); i++) {
      String value = one.group("c" + i);
      if (!value.equals(other.group("c" + i))) {
        throw new BadInputException(
            "the name of "
                + file.source()
                + " does not fit "
                + Texts.quote(pattern)
                + " in just one way: its "
                + names.get(i)
                + " is "
                + Texts.quote(value)
                + " or "
                + Texts.quote(other.group("c" + i))
                + "; add a column, or say what one holds, as {year:\\d+} does (option withNameColumns)");
      }
      columns.put(names.get(i), value);
    }
  }
}
