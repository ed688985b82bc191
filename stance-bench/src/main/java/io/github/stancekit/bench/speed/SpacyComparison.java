package io.github.stancekit.bench.speed;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.bench.quality.Polnear;
import io.github.stancekit.framing.OpinionFrameExtractor;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The Java side of {@code peers/spacy.sh}. {@code data} prints where PolNeAR's dev split is; a file
 * holds spaCy's frames and timing. Both sides are rated by spaCy's count of tokens.
 */
public final class SpacyComparison {
  private SpacyComparison() {}

  public static void main(String[] args) throws IOException {
    if (args[0].equals("data")) {
      System.out.println(BenchData.path("polnear/dev.jsonl.gz"));
      return;
    }
    JsonNode peer = Json.parse(Files.readString(Path.of(args[0])), "spaCy's output");
    List<Polnear.Story> dev = Polnear.read("dev");
    double tokens = peer.get("tokens").asDouble();
    double peerSeconds = peer.get("seconds").asDouble();

    double cold = seconds(dev);
    seconds(Polnear.read("train"));
    double warm = seconds(dev);

    OpinionFrameExtractor extractor = new OpinionFrameExtractor();
    System.out.printf(
        Locale.ROOT,
        "spaCy %s: %.0f tokens per CPU second, loading not counted; %s%n"
            + "stancekit, warm: %.0f (%.1f times); %s%n"
            + "stancekit, first pass with loading and compiling: %.0f (%.1f times)%n",
        peer.get("version").asText(),
        tokens / peerSeconds,
        Polnear.score(dev, story -> parts(peer.get("frames").path(story.id()))),
        tokens / warm,
        peerSeconds / warm,
        Polnear.score(
            dev, s -> extractor.extract(s.text()).stream().map(Polnear.Parts::of).toList()),
        tokens / cold,
        peerSeconds / cold);
  }

  private static List<Polnear.Parts> parts(JsonNode frames) {
    List<Polnear.Parts> parts = new ArrayList<>();
    frames.forEach(frame -> parts.add(Polnear.Parts.of(frame)));
    return parts;
  }

  private static double seconds(List<Polnear.Story> stories) {
    double start = BenchData.cpuSeconds();
    OpinionFrameExtractor extractor = new OpinionFrameExtractor();
    if (stories.stream().mapToInt(story -> extractor.extract(story.text()).size()).sum() == 0) {
      throw new IllegalStateException("no frames were found");
    }
    return BenchData.cpuSeconds() - start;
  }
}
