package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.cli.ContractModels.Subject;
import io.github.stancekit.internal.reader.WholeTextModel;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every {@link StanceModel} promises. It is in this module because no other sees them all. A
 * new implementation fails the last test until it is added to {@link ContractModels}.
 */
class StanceModelContractTest {
  private static final long SEED = 18;
  private static final int THREADS = 3;
  private static final List<String> WORDS =
      List.of(
          "we", "love", "hate", "bike lanes", "are", "safe", "buses", "weather", "today.", "\n");
  private static final List<String> ODD =
      List.of(
          "\ud800 \udc00",
          "\0\u001b[2J\u007f",
          "\ufeff\u200b\u00a0\u00ad",
          "\ud83d\udc69\u200d\ud83d\udc67 \ud83d\ude00",
          "\u202e\u05e9\u05dc\u05d5\u05dd \u81ea\u8ee2\u8eca\u3002",
          "\u0130\u00df\ufb01 e\u0301\u0301",
          "a\r\nb\rc\u0085d\u2028e\u2029f",
          "[SEP] [MASK] </text> {} %s $1 \\ \"",
          "?!\u2026",
          "x".repeat(2000));

  @TempDir Path folder;
  private final Set<Class<?>> checked = new HashSet<>();

  @TestFactory
  Stream<DynamicTest> everyModelKeepsTheContract() {
    ContractModels models = new ContractModels(new Workspace(folder));
    return Stream.concat(
            models.all().stream().map(one -> dynamicTest(one.name(), () -> check(models, one))),
            Stream.of(dynamicTest("no implementation is left out", this::noneIsLeftOut)))
        .onClose(models::close);
  }

  /** Plain texts; each odd string alone and inside a sentence; a long text, titles and a reply. */
  private static List<Query> queries(List<StanceObject> targets) {
    Random random = new Random(SEED);
    List<Document> documents = new ArrayList<>();
    for (String odd : ODD) {
      documents.add(Document.of(odd));
      documents.add(Document.of(words(random, 3) + odd + " bike lanes " + words(random, 6)));
    }
    IntStream.range(1, 7).forEach(i -> documents.add(Document.of(words(random, 2 * i))));
    documents.add(Document.of(words(random, 300)));
    documents.add(Document.of("We love bike lanes " + ODD.get(3), ""));
    documents.add(Document.of(ODD.get(5) + " bike lanes are safe", words(random, 12)));
    documents.add(Document.of("We hate this.").withContext(ODD.get(0) + words(random, 8)));
    List<Query> queries = new ArrayList<>();
    documents.forEach(d -> queries.add(Query.of(d, targets.get(random.nextInt(targets.size())))));
    // One text toward each target, one of them twice.
    queries.addAll(Query.each(documents.get(documents.size() - 2), targets));
    return List.copyOf(queries);
  }

  private static String words(Random random, int count) {
    return random
        .ints(count, 0, WORDS.size())
        .mapToObj(WORDS::get)
        .collect(Collectors.joining(" ", "The ", " "));
  }

  private void check(ContractModels models, Subject subject) throws Exception {
    List<Query> queries = queries(subject.targets());
    Path file = folder.resolve(subject.name() + ".stance");
    try (StanceModel model = subject.maker().get();
        StanceModel twin = subject.maker().get()) {
      checked.add(model.getClass());
      // A model with a token limit is only ever handed out inside the reader of long texts.
      checked.add(WholeTextModel.onePass(model).getClass());
      List<Prediction> answers = model.predict(queries);
      assertThat(answers).hasSameSizeAs(queries);
      assertThat(Set.copyOf(answers).size())
          .as("different answers, without which a mix-up of rows would pass")
          .isGreaterThan(subject.name().equals("majority") ? 0 : 1);
      IntStream.range(0, queries.size())
          .forEach(i -> isWellFormed(model, queries.get(i), answers.get(i)));
      keepsToItsTarget(model);
      answersAlikeHoweverItIsAsked(model, queries, answers);
      servesThreadsUntilItIsClosed(twin, queries, answers);
      if (!subject.saves()) {
        Files.writeString(file, "earlier");
        assertThatThrownBy(() -> model.save(file)).hasMessageContaining("cannot be saved");
        assertThat(file).hasContent("earlier");
        return;
      }
      model.save(file);
      try (StanceModel loaded = models.load(subject, file)) {
        describesItselfAlike(loaded, model);
        // A loaded model has seen none of the texts, so nothing that it remembers can answer.
        assertThat(queries.stream().map(loaded::predict)).as("loaded").isEqualTo(answers);
        assertThat(model.predict(queries.get(1))).as("after saving").isEqualTo(answers.get(1));
        closesTwice(loaded, queries.get(1), answers.get(1));
      }
    }
  }

  private static void isWellFormed(StanceModel model, Query query, Prediction answer) {
    String row = query.toString();
    double[] probabilities = answer.distribution().toArray();
    assertThat(answer.distribution().scheme()).as(row).isEqualTo(model.scheme());
    assertThat(Arrays.stream(probabilities))
        .as(row)
        .allMatch(p -> p >= 0 && p <= answer.confidence());
    assertThat(Arrays.stream(probabilities).sum()).as(row).isCloseTo(1, within(1e-9));
    answer.labelSet().ifPresent(set -> assertThat(set).isSubsetOf(model.scheme().labels()));
    for (EvidenceSpan span : answer.evidence()) {
      Document document = query.document();
      boolean inTitle = span.paragraph() == EvidenceSpan.TITLE;
      String source = inTitle ? document.title().orElseThrow() : document.text();
      assertThat(span.text()).as(row).isEqualTo(source.substring(span.start(), span.end()));
      assertThat(span.score()).as(row).isBetween(0.0, 1.0);
      assertThat(span.paragraph()).as(row).isLessThan(document.paragraphs().size());
    }
  }

  private static void keepsToItsTarget(StanceModel model) {
    model
        .fixedTarget()
        .ifPresent(
            target ->
                assertThatThrownBy(() -> model.predict("We love them.", Topic.of("ferries")))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining(target.text()));
  }

  private static void answersAlikeHoweverItIsAsked(
      StanceModel model, List<Query> queries, List<Prediction> answers) throws Exception {
    assertThat(model.predict(List.of())).isEmpty();
    for (int i = 0; i < queries.size(); i += 5) {
      assertThat(model.predict(queries.get(i))).as("alone").isEqualTo(answers.get(i));
    }
    assertThat(model.predict(queries.stream().limit(8)))
        .as("streamed")
        .isEqualTo(answers.subList(0, 8));
    assertThat(model.predict(queries.subList(0, 8), Duration.ofHours(1)))
        .as("with a time limit")
        .isEqualTo(answers.subList(0, 8));
  }

  /**
   * Threads ask for shuffled batches. Once each has had all its answers the model is closed under
   * them, and a call then either gives the right answers or says that the model is closed.
   */
  private static void servesThreadsUntilItIsClosed(
      StanceModel model, List<Query> queries, List<Prediction> answers) throws Exception {
    CountDownLatch served = new CountDownLatch(THREADS);
    AtomicBoolean closing = new AtomicBoolean();
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      List<Future<?>> callers = new ArrayList<>();
      for (int thread = 0; thread < THREADS; thread++) {
        Random random = new Random(SEED + thread);
        Runnable caller =
            () -> {
              try {
                askShuffled(model, queries, answers, random);
              } finally {
                served.countDown();
              }
              try {
                askShuffled(model, queries, answers, random);
              } catch (IllegalStateException e) {
                assertThat(e).hasMessageContaining("closed");
                assertThat(closing).isTrue();
              }
            };
        callers.add(threads.submit(caller));
      }
      assertThat(served.await(2, TimeUnit.MINUTES)).isTrue();
      closing.set(true);
      closesTwice(model, queries.get(1), answers.get(1));
      for (Future<?> caller : callers) {
        caller.get(2, TimeUnit.MINUTES);
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private static void askShuffled(
      StanceModel model, List<Query> queries, List<Prediction> answers, Random random) {
    List<Integer> rows = new ArrayList<>(IntStream.range(0, queries.size()).boxed().toList());
    Collections.shuffle(rows, random);
    List<Integer> half = rows.subList(0, rows.size() / 2);
    assertThat(model.predict(half.stream().map(queries::get).toList()))
        .as("shuffled, on a thread, from a second model made the same way")
        .isEqualTo(half.stream().map(answers::get).toList());
  }

  private static void closesTwice(StanceModel model, Query query, Prediction answer) {
    model.close();
    model.close();
    try {
      assertThat(model.predict(query)).as("after closing").isEqualTo(answer);
    } catch (IllegalStateException e) {
      assertThat(e).hasMessageContaining("closed");
    }
  }

  private static void describesItselfAlike(StanceModel loaded, StanceModel model) {
    assertThat(loaded.scheme()).isEqualTo(model.scheme());
    assertThat(loaded.fixedTarget()).isEqualTo(model.fixedTarget());
    assertThat(loaded.givesEvidence()).as("givesEvidence").isEqualTo(model.givesEvidence());
    assertThat(loaded.provenance()).isEqualTo(model.provenance());
  }

  /** A model's inner view of itself is not handed to users, and is checked through its wrappers. */
  private void noneIsLeftOut() {
    assertThat(
            MainClasses.mentioning(
                    "Model",
                    "stance-core",
                    "stance-models",
                    "stance-taxonomy",
                    "stance-llm",
                    "stance-lexicon")
                .stream()
                .filter(StanceModel.class::isAssignableFrom)
                .filter(type -> !Modifier.isAbstract(type.getModifiers()))
                .filter(type -> !checked.contains(type.getEnclosingClass()))
                .map(Class::getName))
        .containsExactlyInAnyOrderElementsOf(checked.stream().map(Class::getName).toList());
  }
}
