package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Claim;
import io.github.stancekit.Document;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.OutputGuard;
import io.github.stancekit.data.TableOptions;
import io.github.stancekit.evidence.EvidencePage;
import io.github.stancekit.evidence.Verification;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description = "Checks claims against many sources.",
    footer = {
      "",
      "Example:",
      "  stance verify documents/ --claims-from answer.txt --page check.html"
    },
    sortOptions = false)
final class VerifyCommand implements Runnable {
  private static final List<String> NESTED = List.of("claim", "verdict", "sources");
  private static final List<String> FLAT = List.of("claim", "verdict", "id", "label", "evidence");

  @Parameters(
      paramLabel = "SOURCES",
      index = "0",
      description = "A table of sources, a folder of them, or a document.")
  private Path path;

  @Option(
      names = "--claim",
      paramLabel = "TEXT",
      description = "A claim to check. May be repeated.")
  private List<String> given = new ArrayList<>();

  @Option(
      names = "--claims-from",
      paramLabel = "FILE",
      description = "A text whose sentences are the claims.")
  private @Nullable Path claimsFile;

  @Option(
      names = "--page",
      paramLabel = "FILE.html",
      description = "Also write a page of each claim's sources, with their evidence marked.")
  private @Nullable Path page;

  @Mixin private ColumnOptions columns;
  @Mixin private ModelOptions models;
  @Mixin private ResultOptions result;

  @Override
  public void run() {
    List<Claim> claims = new ArrayList<>(given.stream().map(Claim::of).toList());
    if (claimsFile != null) {
      TableOptions whole =
          TableOptions.defaults().withEncoding(columns.input.encoding()).withFormat("document");
      Verification.readSources(claimsFile, DatasetReader.builder().tableOptions(whole).build())
          .values()
          .forEach(text -> claims.addAll(Verification.claimsIn(text.text())));
    }
    if (claims.isEmpty()) {
      throw new BadInputException("there are no claims to check; give --claim or --claims-from");
    }
    result.check();
    OutputGuard.requireWritable(page);
    Map<String, Document> sources = Verification.readSources(path, reader());
    if (models.estimates()) {
      // Every source with every claim is more than will be sent.
      models.estimate(
          model -> sources.values().stream().flatMap(each -> Query.each(each, claims).stream()));
      return;
    }
    List<Verification> checked;
    try (StanceModel model = models.open()) {
      checked = Verification.of(model, sources, claims);
    }
    boolean nested = result.form() == FormatOptions.Form.JSONL;
    result.stream(
        nested ? NESTED : FLAT,
        printer -> {
          for (Verification each : checked) {
            (nested ? List.of(List.copyOf(each.toMap().values())) : flat(each))
                .forEach(printer::row);
          }
        });
    if (page != null) {
      EvidencePage.of(checked).write(page);
    }
  }

  /** One text file is one source here, and not the table that other commands take it for. */
  private DatasetReader reader() {
    TableOptions options = columns.input.table();
    boolean text =
        path.toString().matches("(?is).*\\.(txt|md|markdown)")
            && Files.isRegularFile(path)
            && options.format().isEmpty();
    return columns.reader().tableOptions(text ? options.withFormat("document") : options).build();
  }

  /** Returns a row for each source, or one with no source. */
  private static List<List<Object>> flat(Verification checked) {
    String claim = checked.claim().text();
    String verdict = checked.verdict().toString();
    List<List<Object>> rows = new ArrayList<>();
    checked
        .sources()
        .forEach(
            (id, answer) -> {
              String best = answer.evidence().isEmpty() ? "" : answer.evidence().get(0).text();
              rows.add(List.of(claim, verdict, id, answer.label().name(), best));
            });
    return rows.isEmpty() ? List.of(List.of(claim, verdict, "", "", "")) : rows;
  }
}
