package io.github.stancekit.bench.quality;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.Claim;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Encoder;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Example;
import io.github.stancekit.Frame;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.taxonomy.FrameLabels;
import io.github.stancekit.taxonomy.Inference;
import io.github.stancekit.taxonomy.InferencePath;
import io.github.stancekit.taxonomy.InferredStance;
import io.github.stancekit.taxonomy.ObjectComparison;
import io.github.stancekit.taxonomy.Retrieval;
import io.github.stancekit.taxonomy.Taxonomy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The inference rules on CoVaxFrames, and frame retrieval and the direct against indirect
 * comparison on ArgKP with key points as frames. Arguments: {@code rules}, {@code retrieval} or
 * {@code comparison} for one part, and {@code dev} for ArgKP's dev set in place of its test set.
 */
public final class TaxonomyQuality {
  private static final int SAMPLE_PER_MOTION = 30;

  /**
   * ArgKP has motions but no topics. These are model-written, each with the motion's side on it.
   */
  private static final Map<String, Map.Entry<String, Polarity>> TOPICS =
      Map.of(
          "We should abandon the use of school uniform",
              Map.entry("school uniforms", Polarity.AGAINST),
          "We should adopt an austerity regime", Map.entry("austerity", Polarity.FAVOR),
          "We should abolish the right to keep and bear arms",
              Map.entry("gun rights", Polarity.AGAINST),
          "We should end affirmative action", Map.entry("affirmative action", Polarity.AGAINST),
          "Social media platforms should be regulated by the government",
              Map.entry("government regulation of social media", Polarity.FAVOR),
          "Routine child vaccinations should be mandatory",
              Map.entry("mandatory child vaccination", Polarity.FAVOR),
          "The USA is a good country to live in", Map.entry("living in the USA", Polarity.FAVOR));

  private TaxonomyQuality() {}

  public static void main(String[] args) {
    List<String> parts = new ArrayList<>(List.of(args));
    String split = parts.remove("dev") ? "dev" : "test";
    if (parts.isEmpty() || parts.contains("rules")) {
      rules();
    }
    try (Encoder encoder = Remembered.encoder()) {
      if (parts.isEmpty() || parts.contains("retrieval")) {
        recall("words", Retrieval.byWords(), split);
        recall("encoder", Retrieval.byEncoder(encoder), split);
      }
      if (parts.isEmpty() || parts.contains("comparison")) {
        compare(Retrieval.byEncoder(encoder), split);
      }
    }
    System.out.printf(Locale.ROOT, "%.0f CPU seconds%n", BenchData.cpuSeconds());
  }

  static List<Row> rows(String name) {
    try (Table table = Table.open(BenchData.path(name))) {
      return table.rows().toList();
    }
  }

  private static void rules() {
    Taxonomy taxonomy = Taxonomy.read(BenchData.path("covaxframes"));
    List<Boolean> claims = new ArrayList<>();
    List<Boolean> topics = new ArrayList<>();
    int conflicts = 0;
    for (String split : List.of("train", "dev", "test")) {
      for (Row post : rows("covaxframes/" + split + ".jsonl")) {
        Inference inference = FrameLabels.infer(taxonomy, post, "labels");
        conflicts += inference.conflict() ? 1 : 0;
        JsonNode gold = Json.parse(post.get("claim_labels"), "the claim labels");
        inference.claims().forEach((id, stance) -> check(stance, gold.path(id), claims));
        check(
            inference.topic(),
            Json.parse(post.get("target_labels"), "the topic labels").path("0"),
            topics);
      }
    }
    System.out.printf(
        "CoVaxFrames, where frames agree: %d of %d claim labels, %d of %d topic labels; %d posts in conflict%n",
        Collections.frequency(claims, true),
        claims.size(),
        Collections.frequency(topics, true),
        topics.size(),
        conflicts);
  }

  private static void check(InferredStance stance, JsonNode gold, List<Boolean> results) {
    if (stance.paths().stream().map(InferencePath::label).distinct().count() <= 1) {
      String label = stance.paths().isEmpty() ? "not relevant" : stance.label().name();
      results.add(label.equalsIgnoreCase(gold.asText()));
    }
  }

  /** Returns the key points that each argument matches, for the arguments that match any. */
  static Map<String, Set<String>> matches(String split) {
    return rows("argkp/matches_" + split + ".jsonl.gz").stream()
        .filter(row -> row.get("label").equals("1"))
        .collect(
            Collectors.groupingBy(
                row -> row.get("arg_id"),
                Collectors.mapping(row -> row.get("key_point_id"), Collectors.toSet())));
  }

  private static void recall(String name, Retrieval retrieval, String split) {
    Map<String, Set<String>> matches = matches(split);
    List<Row> arguments =
        rows("argkp/" + split + ".jsonl.gz").stream()
            .filter(row -> matches.containsKey(row.get("id")))
            .toList();
    for (List<String> pool : List.of(List.of(split), List.of("train", "dev", "test"))) {
      Map<String, Frame> frames = new LinkedHashMap<>();
      pool.forEach(
          part ->
              rows("argkp/key_points_" + part + ".jsonl.gz")
                  .forEach(row -> frames.put(row.get("id"), Frame.of(row.get("text")))));
      Taxonomy.Builder taxonomy =
          Taxonomy.builder(Topic.of("any")).aspect("all", Polarity.FAVOR, Claim.of("It is so."));
      // A taxonomy ignores underscores, and would take kp_2_10 for kp_21_0.
      frames.forEach(
          (id, frame) ->
              taxonomy.frame(id.replace('_', ':'), frame, Map.of("all", Polarity.FAVOR)));
      List<Map<String, EvidenceSpan>> found =
          EvokedFrames.of(
              taxonomy.build(),
              retrieval,
              arguments.stream().map(row -> row.text("text")).toList());
      double hits = 0;
      int wanted = 0;
      for (int i = 0; i < arguments.size(); i++) {
        Set<String> gold = matches.getOrDefault(arguments.get(i).get("id"), Set.of());
        wanted += gold.size();
        hits +=
            (double)
                found.get(i).keySet().stream()
                    .filter(id -> gold.contains(id.replace(':', '_')))
                    .count();
      }
      System.out.printf(
          Locale.ROOT,
          "ArgKP %s, by %s: recall %.3f of %d matches in the top five of %d key points%n",
          split,
          name,
          hits / wanted,
          wanted,
          frames.size());
    }
  }

  private static void compare(Retrieval retrieval, String split) {
    Map<String, Set<String>> matches = matches(split);
    Map<String, List<Row>> byMotion =
        rows("argkp/" + split + ".jsonl.gz").stream()
            .filter(row -> matches.containsKey(row.get("id")))
            .collect(
                Collectors.groupingBy(
                    row -> row.get("target"),
                    TreeMap::new,
                    Collectors.toCollection(ArrayList::new)));
    List<ObjectComparison> comparisons = new ArrayList<>();
    try (StanceModel model = Remembered.zeroShot()) {
      byMotion.forEach(
          (motion, arguments) -> {
            Collections.shuffle(arguments, new Random(0));
            Dataset frames =
                frameLabels(
                    arguments.subList(0, Math.min(SAMPLE_PER_MOTION, arguments.size())), matches);
            ObjectComparison comparison =
                ObjectComparison.builder(taxonomy(motion, split), frames)
                    .retrieval(retrieval)
                    .run(model);
            System.out.println(motion + "\n" + comparison + "\n");
            comparisons.add(comparison);
          });
    }
    List<StanceObject.Type> upward =
        List.of(StanceObject.Type.FRAME, StanceObject.Type.CLAIM, StanceObject.Type.TOPIC);
    for (StanceObject.Type toward : upward) {
      for (StanceObject.Type model : upward.subList(0, upward.indexOf(toward) + 1)) {
        System.out.printf(
            Locale.ROOT,
            "mean over motions, asked about the %s, toward the %s: macro-F1 %.3f, accuracy %.3f%n",
            model,
            toward,
            comparisons.stream().mapToDouble(c -> c.macroF1(model, toward)).average().orElseThrow(),
            comparisons.stream()
                .mapToDouble(c -> c.evaluation(model, toward).accuracy())
                .average()
                .orElseThrow());
      }
    }
  }

  /** A training motion stands as its own topic. */
  static Map.Entry<String, Polarity> topicOf(String motion) {
    return TOPICS.getOrDefault(motion, Map.entry(motion, Polarity.FAVOR));
  }

  static Taxonomy taxonomy(String motion, String split) {
    Map.Entry<String, Polarity> topic = topicOf(motion);
    Taxonomy.Builder builder =
        Taxonomy.builder(Topic.of(topic.getKey()))
            .aspect("motion", topic.getValue(), Claim.of(motion));
    for (Row point : rows("argkp/key_points_" + split + ".jsonl.gz")) {
      if (point.get("target").equals(motion)) {
        builder.frame(
            point.get("id"),
            Frame.of(point.get("text")),
            Map.of("motion", point.get("label").equals("pro") ? Polarity.FAVOR : Polarity.AGAINST));
      }
    }
    return builder.build();
  }

  /** An argument accepts the key points that it matches. ArgKP records no rejections. */
  private static Dataset frameLabels(List<Row> arguments, Map<String, Set<String>> matches) {
    Distribution accept = Distribution.of(LabelScheme.ACCEPT_REJECT, 1, 0, 0);
    List<Example> examples = new ArrayList<>();
    for (Row argument : arguments) {
      for (String point : new TreeSet<>(matches.getOrDefault(argument.get("id"), Set.of()))) {
        examples.add(
            Example.of(
                argument.get("id"), Query.of(argument.text("text"), Frame.of(point)), accept));
      }
    }
    return Dataset.of(LabelScheme.ACCEPT_REJECT, examples);
  }
}
