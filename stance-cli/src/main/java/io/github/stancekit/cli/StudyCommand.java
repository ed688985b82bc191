package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Polarity;
import io.github.stancekit.StanceModel;
import io.github.stancekit.corpus.ArticleReader;
import io.github.stancekit.corpus.CorpusCleaner;
import io.github.stancekit.data.OutputGuard;
import io.github.stancekit.framing.OpinionFrameExtractor;
import io.github.stancekit.study.FramingStudy;
import io.github.stancekit.study.KnownSources;
import io.github.stancekit.study.StudyResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "study",
    description = "Compares how groups of outlets frame the opinions they report.",
    footer = {
      "",
      "Example:",
      "  stance study news.csv --group leaning --topic \"bike lanes\" \\",
      "      --side left=favor,right=against --dedupe --out report.html"
    })
final class StudyCommand implements Runnable {
  @Spec private CommandSpec spec;
  @Mixin private ColumnOptions columns;
  @Mixin private TargetOptions target;
  @Mixin private ModelOptions models;
  @Mixin private ExtractorOptions extraction;

  @Parameters(paramLabel = "FILE", description = "The articles. " + InputOptions.FILE)
  private Path file;

  @Option(
      names = "--group",
      required = true,
      paramLabel = "COLUMN",
      description = "What to compare by, such as the leaning.")
  private String group;

  @Option(names = "--out", required = true, paramLabel = "REPORT.html", description = "The report.")
  private Path out;

  @Option(
      names = "--tables",
      paramLabel = "FOLDER",
      description = "For the CSV files and SVG charts. Default: REPORT-tables.")
  private @Nullable Path tables;

  @Option(
      names = "--side",
      paramLabel = "GROUP=SIDE",
      split = ",",
      description = "favor or against. Default: the side of most of the group's opinions.")
  private Map<String, String> sides = new LinkedHashMap<>();

  @Option(
      names = "--merge",
      paramLabel = "GROUP=INTO",
      split = ",",
      description = "Count one group as another.")
  private Map<String, String> merges = new LinkedHashMap<>();

  @Option(
      names = "--sources",
      paramLabel = "FILE",
      description = "Sources with a known stance, in the columns name and stance.")
  private @Nullable Path sources;

  @Option(
      names = "--labelled",
      paramLabel = "SHEET",
      description =
          "True stances for a sample of opinions.csv, which correct the rates. Repeat it for each coder and round.")
  private List<Path> labelled = new ArrayList<>();

  @Option(
      names = "--gold-column",
      paramLabel = "NAME",
      description = "The sheet's true stances. Default: gold.")
  private @Nullable String goldColumn;

  @Option(names = "--min-count", paramLabel = "N", description = "Uses of a device. Default: 20.")
  private @Nullable Integer minCount;

  @Option(
      names = "--min-source-count",
      paramLabel = "N",
      description = "Uses of a predicate with known sources. Default: 5.")
  private @Nullable Integer minSourceCount;

  @Option(names = "--fdr", paramLabel = "P", description = "False discovery rate. Default: 0.1.")
  private @Nullable Double rate;

  @Option(
      names = "--without",
      paramLabel = "OUTLET",
      description = "Leave out in the robustness check.")
  private List<String> without = new ArrayList<>();

  @Option(
      names = "--without-largest",
      paramLabel = "N",
      description = "Or each group's N largest outlets. Default: 5.")
  private @Nullable Integer withoutLargest;

  @Option(names = "--outlet-column", paramLabel = "NAME", description = "Default: outlet.")
  private @Nullable String outletColumn;

  @Option(names = "--url-column", paramLabel = "NAME", description = "Default: url.")
  private @Nullable String urlColumn;

  @Option(names = "--dedupe", description = "Drop articles that repeat a URL or a title.")
  private boolean dedupe;

  @Option(
      names = "--dedupe-exact",
      description = "Like --dedupe, but misses no pair of titles, and is slow for a large corpus.")
  private boolean exact;

  @Option(
      names = "--skip-section",
      paramLabel = "NAME",
      split = ",",
      description = "Drop articles with /NAME/ in their URL.")
  private List<String> sections = new ArrayList<>();

  @Option(
      names = "--skip-standard-sections",
      description = "Drop the sections that Luo et al. drop.")
  private boolean standardSections;

  @Override
  public void run() {
    if (goldColumn != null && labelled.isEmpty()) {
      throw new BadInputException("--gold-column needs a labelled sheet; give --labelled FILE");
    }
    OutputGuard.requireWritable(out);
    Path folder = tables != null ? tables : tablesBeside(out);
    OpinionFrameExtractor extractor = extraction.extractor().build();
    Optional<KnownSources> known = Optional.ofNullable(sources).map(KnownSources::read);
    try (StanceModel model = models.open()) {
      FramingStudy.Builder study = study(model).extractor(extractor);
      known.ifPresent(study::knownSources);
      if (dedupe || exact || filters()) {
        study.cleaner(cleaner());
      }
      StudyResult result = study.build().run(reader(), file, folder);
      result.writeReport(out);
      result.cleaning().ifPresent(Console::println);
      Console.println(result);
      Console.println("Wrote " + out + " and the tables in " + folder);
    }
  }

  static Path tablesBeside(Path report) {
    return Path.of(report.toString().replaceFirst("(?i)\\.html?$", "") + "-tables");
  }

  private FramingStudy.Builder study(StanceModel model) {
    FramingStudy.Builder study =
        FramingStudy.builder(model, target.require(model))
            .checkWithout(without)
            .progress(Console.progress());
    sides.forEach((name, side) -> study.side(name, Polarity.ofWord(side).orElse(Polarity.NONE)));
    merges.forEach(study::merge);
    labelled.forEach(sheet -> study.labelled(sheet, columns.input.encoding()));
    Optional.ofNullable(goldColumn).ifPresent(study::goldColumn);
    String modelName = spec.commandLine().getParseResult().matchedOptionValue("--model", "");
    if (!modelName.isEmpty()) {
      study.note(
          "The model was "
              + (modelName.endsWith(".stance") ? Path.of(modelName).getFileName() : modelName)
              + ".");
    }
    Optional.ofNullable(minCount).ifPresent(study::minCount);
    Optional.ofNullable(minSourceCount).ifPresent(study::minSourceCount);
    Optional.ofNullable(rate).ifPresent(study::falseDiscoveryRate);
    Optional.ofNullable(withoutLargest).ifPresent(study::checkWithoutLargest);
    return study;
  }

  private boolean filters() {
    return standardSections || !sections.isEmpty();
  }

  private ArticleReader reader() {
    ArticleReader.Builder options = columns.articles().groupColumn(group);
    Optional.ofNullable(outletColumn).ifPresent(options::outletColumn);
    if (urlColumn != null || filters()) {
      options.urlColumn(urlColumn != null ? urlColumn : "url");
    }
    return options.build();
  }

  private CorpusCleaner cleaner() {
    return CorpusCleaner.builder()
        .deduplicate(dedupe || exact)
        .exact(exact)
        .excludeSections(sections)
        .excludeSections(standardSections ? CorpusCleaner.STANDARD_SECTIONS : List.of())
        .progress(Console.progress())
        .build();
  }
}
