package io.github.stancekit.transformer;

import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.answers.TrainedTexts;
import io.github.stancekit.modelfile.ModelWriter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A student whose provenance also names its teacher. It is saved as the student's own kind. */
final class TaughtModel implements StanceModel {
  /** What a language model says of itself, and the name that each entry takes in a student. */
  private static final Map<String, String> RECORDED =
      Map.of(
          "llm_model", "teacher",
          "codebook_sha256", "teacher_codebook_sha256",
          "prompt_sha256", "teacher_prompt_sha256");

  private final StanceModel student;
  private final Map<String, String> provenance;

  private TaughtModel(StanceModel student, Map<String, String> provenance) {
    this.student = student;
    this.provenance = Collections.unmodifiableMap(provenance);
  }

  /** Records the language model that taught the student, alone or in a cascade, if one did. */
  static StanceModel of(StanceModel student, StanceModel teacher) {
    Map<String, String> provenance = new TreeMap<>(student.provenance());
    // A teacher's answers are not true labels, so people may still label these rows to correct it.
    provenance.remove(TrainedTexts.KEY);
    teacher
        .provenance()
        .forEach(
            (name, value) -> {
              String recorded = RECORDED.get(name.replaceFirst("^(large_)+", ""));
              if (recorded != null) {
                provenance.put(recorded, value);
              }
            });
    return provenance.equals(student.provenance()) ? student : new TaughtModel(student, provenance);
  }

  @Override
  public LabelScheme scheme() {
    return student.scheme();
  }

  @Override
  public List<Prediction> predict(List<Query> queries) {
    return student.predict(queries);
  }

  @Override
  public Optional<StanceObject> fixedTarget() {
    return student.fixedTarget();
  }

  @Override
  public boolean givesEvidence() {
    return student.givesEvidence();
  }

  @Override
  public Map<String, String> provenance() {
    return provenance;
  }

  @Override
  public void writeTo(ModelWriter out) {
    student.writeTo(out);
  }

  @Override
  public void close() {
    student.close();
  }
}
