package io.github.stancekit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.TableOptions;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Option;

/** The flags that say what a command's main file is, where its content does not. */
final class InputOptions {
  /** The help for a parameter that is a table. */
  static final String FILE =
      "CSV, TSV, JSON, Excel, Parquet, a web page, PDF, Word, RTF, a folder or a zip, or - for standard input.";

  private static final Map<String, String> DELIMITERS =
      Map.of("tab", "\t", "\\t", "\t", "comma", ",", "semicolon", ";", "space", " ", "pipe", "|");

  private Supplier<@Nullable List<Path>> more = List::of;

  @Option(names = "--encoding", paramLabel = "NAME", description = "Default: UTF-8.")
  private Charset encoding = UTF_8;

  @Option(
      names = "--input-format",
      paramLabel = "NAME",
      description =
          "csv, tsv, json, xlsx, parquet, html or document. Default: judged from the content.")
  private @Nullable String format;

  @Option(
      names = "--delimiter",
      paramLabel = "X",
      description = "The character between cells, or tab. Default: judged from the content.")
  private @Nullable String delimiter;

  @Option(
      names = "--no-header",
      description = "The first row is data. The columns are named 1, 2 and so on.")
  private boolean noHeader;

  @Option(
      names = "--sheet",
      paramLabel = "NAME",
      description = "A workbook's sheet, or the key above a JSON file's rows.")
  private @Nullable String sheet;

  @Option(
      names = "--name-columns",
      paramLabel = "PATTERN",
      description = "Take columns from each file's name, as in '{country}_{year}'.")
  private @Nullable String nameColumns;

  @Option(names = "--html", description = "The texts are HTML; read them without their markup.")
  private boolean html;

  @Option(
      names = "--join",
      paramLabel = "FILE",
      description = "Add a second table's columns, by the one column that both have.")
  private @Nullable Path join;

  @Option(
      names = "--join-on",
      paramLabel = "NAME",
      description = "The column to join by, if the tables share several.")
  private @Nullable String joinColumn;

  /** Lets a command with these flags take further files after its own. A mixin cannot say so. */
  static void addMoreFiles(CommandSpec command) {
    within(command)
        .findFirst()
        .ifPresent(
            options -> {
              PositionalParamSpec files =
                  PositionalParamSpec.builder()
                      .index("1..*")
                      .arity("0..*")
                      .paramLabel("MORE")
                      .type(List.class)
                      .auxiliaryTypes(Path.class)
                      .description("More files, read with the first as one table.")
                      .build();
              command.addPositional(files);
              options.more = files::getValue;
            });
  }

  private static Stream<InputOptions> within(CommandSpec spec) {
    return spec.userObject() instanceof InputOptions options
        ? Stream.of(options)
        : spec.mixins().values().stream().flatMap(InputOptions::within);
  }

  /** Returns the encoding, which is that of the command's other files too. */
  Charset encoding() {
    return encoding;
  }

  TableOptions table() {
    TableOptions options =
        TableOptions.defaults()
            .withEncoding(encoding)
            .withMoreFiles(Objects.requireNonNullElse(more.get(), List.of()));
    options = nameColumns == null ? options : options.withNameColumns(nameColumns);
    options = format == null ? options : options.withFormat(format);
    options = delimiter == null ? options : options.withDelimiter(character(delimiter));
    options = noHeader ? options.withoutHeader() : options;
    options = sheet == null ? options : options.withSheet(sheet);
    options = html ? options.withHtml() : options;
    if (join != null) {
      return joinColumn == null ? options.withJoin(join) : options.withJoin(join, joinColumn);
    }
    if (joinColumn != null) {
      throw new BadInputException("--join-on needs a second table; give --join FILE");
    }
    return options;
  }

  private static char character(String given) {
    String one = DELIMITERS.getOrDefault(given.toLowerCase(Locale.ROOT), given);
    if (one.length() != 1) {
      throw new BadInputException("--delimiter takes one character, or the word tab");
    }
    return one.charAt(0);
  }
}
