package io.github.stancekit.bench.quality;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.OpinionFrame;
import io.github.stancekit.Span;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.files.Json;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The attributions of PolNeAR (Newell, Margolin and Ruths 2018), and a score against them. */
public final class Polnear {
  private Polnear() {}

  /** The characters of an attribution's three parts. */
  public record Parts(BitSet source, BitSet cue, BitSet content) {
    /** Reads an object whose parts are lists of start and end. */
    public static Parts of(JsonNode node) {
      return new Parts(
          chars(node.path("source")), chars(node.path("cue")), chars(node.path("content")));
    }

    public static Parts of(OpinionFrame frame) {
      return new Parts(
          chars(frame.source().stream().toList()),
          chars(frame.predicate()),
          chars(List.of(frame.opinion())));
    }

    private static BitSet chars(JsonNode spans) {
      BitSet chars = new BitSet();
      spans.forEach(span -> chars.set(span.get(0).asInt(), span.get(1).asInt()));
      return chars;
    }

    private static BitSet chars(List<Span> spans) {
      BitSet chars = new BitSet();
      spans.forEach(span -> chars.set(span.start(), span.end()));
      return chars;
    }

    boolean matches(Parts gold) {
      long inside = content.stream().filter(gold.content::get).count();
      return cue.intersects(gold.cue) && inside > 0 && 2 * inside >= content.cardinality();
    }
  }

  /** An article with its gold attributions. */
  public record Story(String id, String text, List<Parts> gold) {}

  public static List<Story> read(String split) {
    List<Story> stories = new ArrayList<>();
    try (Table table = Table.open(BenchData.path("polnear/" + split + ".jsonl.gz"))) {
      for (Row row : table) {
        List<Parts> gold = new ArrayList<>();
        Json.parse(row.text("attributions"), "attributions").forEach(a -> gold.add(Parts.of(a)));
        stories.add(new Story(row.get("id"), row.text("text"), gold));
      }
    }
    return stories;
  }

  /**
   * A frame is right if its predicate overlaps a gold cue and half of its opinion lies in that
   * cue's content. Further frames in the same attribution count neither way.
   */
  public static String score(List<Story> stories, Function<Story, List<Parts>> extractor) {
    double right = 0;
    int wrong = 0;
    int total = 0;
    int withSource = 0;
    double sourceRight = 0;
    for (Story story : stories) {
      List<Parts> open = new ArrayList<>(story.gold);
      total += open.size();
      for (Parts frame : extractor.apply(story)) {
        Parts match = open.stream().filter(frame::matches).findFirst().orElse(null);
        if (match != null) {
          open.remove(match);
          right++;
          withSource += match.source.isEmpty() ? 0 : 1;
          sourceRight += match.source.intersects(frame.source) ? 1 : 0;
        } else if (story.gold.stream().noneMatch(frame::matches)) {
          wrong++;
        }
      }
    }
    return String.format(
        Locale.ROOT,
        "precision %.3f recall %.3f F1 %.3f source %.3f",
        right / (right + wrong),
        right / total,
        2 * right / (right + wrong + total),
        sourceRight / withSource);
  }
}
