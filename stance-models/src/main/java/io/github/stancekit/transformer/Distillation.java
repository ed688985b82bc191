package io.github.stancekit.transformer;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Document;
import io.github.stancekit.Example;
import io.github.stancekit.Prediction;
import io.github.stancekit.Progress;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Trainer;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.internal.answers.Unanswered;
import io.github.stancekit.internal.files.Hashes;
import io.github.stancekit.internal.options.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A small model that has learned a larger one's soft labels on unlabelled texts. */
public final class Distillation {
  private static final double HELD_OUT = 0.1;
  private static final int MOST_HELD_OUT = 2000;
  private static final int LEAST_ROWS = 10;
  private static final int BATCH = 128;

  private final StanceModel student;
  private final Evaluation agreement;

  private Distillation(StanceModel student, Evaluation agreement) {
    this.student = student;
    this.agreement = agreement;
  }

  /** Distils into the default {@link TransformerTrainer}. */
  public static Distillation run(StanceModel teacher, List<Query> queries) {
    return run(teacher, queries, TransformerTrainer.builder().build(), Progress.NONE);
  }

  /**
   * Has the teacher label the queries, trains on nine tenths of them, and compares the two models
   * on the rest. Repeated queries count once, so that none is both trained on and held out. A query
   * that the teacher leaves unanswered is left out, with a warning. The student of a language model
   * records that model and its codebook's hash in its provenance.
   */
  public static Distillation run(
      StanceModel teacher, List<Query> queries, Trainer trainer, Progress progress) {
    List<Query> distinct = new ArrayList<>(new LinkedHashSet<>(queries));
    if (distinct.size() < LEAST_ROWS) {
      throw new BadInputException(
          "there are only "
              + distinct.size()
              + " different texts to distil on; give at least "
              + LEAST_ROWS
              + ", and better a few thousand");
    }
    Collections.shuffle(distinct, new Random(0));
    List<Example> examples = label(teacher, distinct, progress);
    int held = (int) Math.min(MOST_HELD_OUT, HELD_OUT * examples.size());
    StanceModel student =
        TaughtModel.of(
            trainer.train(Dataset.of(teacher.scheme(), examples.subList(held, examples.size()))),
            teacher);
    try {
      // A target that occurs only in the held-out rows may be one that the student refuses.
      Dataset check =
          Dataset.of(teacher.scheme(), examples.subList(0, held))
              .filter(
                  example ->
                      student
                          .fixedTarget()
                          .map(
                              target ->
                                  target.text().equalsIgnoreCase(example.query().target().text()))
                          .orElse(true));
      return new Distillation(student, Evaluation.of(student, check));
    } catch (RuntimeException e) {
      student.close();
      throw e;
    }
  }

  /**
   * Draws queries at random, holding no more than that many in memory. With one seed, a larger
   * sample holds each smaller one, whose answers a paid teacher has cached.
   */
  public static List<Query> sample(Stream<Query> queries, int rows, long seed) {
    Settings.between("the number of rows (option rows)", rows, 1, Integer.MAX_VALUE);
    TreeMap<String, Query> leastHashes = new TreeMap<>();
    queries.forEachOrdered(
        query -> {
          Document document = query.document();
          List<Object> fields =
              List.of(
                  seed, query.target().text(), document.context().orElse(""), document.fullText());
          leastHashes.put(Hashes.sha256(fields.toString()), query);
          if (leastHashes.size() > rows) {
            leastHashes.pollLastEntry();
          }
        });
    return List.copyOf(leastHashes.values());
  }

  private static List<Example> label(StanceModel teacher, List<Query> queries, Progress progress) {
    List<Example> examples = new ArrayList<>();
    Unanswered skipped = new Unanswered();
    for (int from = 0; from < queries.size(); from += BATCH) {
      List<Query> batch = queries.subList(from, Math.min(queries.size(), from + BATCH));
      Iterator<Optional<Prediction>> answers = skipped.predict(teacher, batch).iterator();
      for (Query query : batch) {
        answers
            .next()
            .map(
                answer ->
                    Example.of(Integer.toString(examples.size()), query, answer.distribution()))
            .ifPresent(examples::add);
      }
      progress.update("Labelling with the teacher (rows)", from + batch.size(), queries.size());
    }
    skipped.report(examples.size());
    if (examples.size() < LEAST_ROWS) {
      throw new BadInputException(
          "the teacher answered only " + examples.size() + " rows; distilling needs " + LEAST_ROWS);
    }
    return examples;
  }

  /** Returns the student, which the caller closes. */
  public StanceModel student() {
    return student;
  }

  /** Returns the student's scores on the held-out rows, with the teacher's labels as gold. */
  public Evaluation agreement() {
    return agreement;
  }
}
