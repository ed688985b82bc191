/**
 * The vocabulary, files, metrics and the model file. Internal packages are open only to the
 * library's other modules.
 */
@SuppressWarnings({"module", "requires-automatic"})
module io.github.stancekit.core {
  requires transitive org.jspecify;
  requires com.fasterxml.jackson.databind;
  requires com.google.common;
  requires org.apache.commons.compress;
  requires org.apache.commons.csv;
  requires org.apache.commons.io;
  requires org.apache.commons.numbers.gamma;
  requires org.apache.commons.text;
  requires org.slf4j;

  exports io.github.stancekit;
  exports io.github.stancekit.calibration;
  exports io.github.stancekit.data;
  exports io.github.stancekit.evaluation;
  exports io.github.stancekit.modelfile;
  exports io.github.stancekit.selection;
  exports io.github.stancekit.internal.answers to
      io.github.stancekit.estimates,
      io.github.stancekit.lexicon,
      io.github.stancekit.models,
      io.github.stancekit.spark,
      io.github.stancekit.taxonomy;
  exports io.github.stancekit.internal.english to
      io.github.stancekit.bayes,
      io.github.stancekit.estimates,
      io.github.stancekit.lexicon,
      io.github.stancekit.models,
      io.github.stancekit.taxonomy;
  exports io.github.stancekit.internal.files to
      io.github.stancekit.bayes,
      io.github.stancekit.estimates,
      io.github.stancekit.formats,
      io.github.stancekit.lexicon,
      io.github.stancekit.llm,
      io.github.stancekit.models,
      io.github.stancekit.taxonomy;
  exports io.github.stancekit.internal.limits to
      io.github.stancekit.formats,
      io.github.stancekit.lexicon,
      io.github.stancekit.llm,
      io.github.stancekit.models,
      io.github.stancekit.spark,
      io.github.stancekit.taxonomy;
  exports io.github.stancekit.internal.options to
      io.github.stancekit.bayes,
      io.github.stancekit.estimates,
      io.github.stancekit.llm,
      io.github.stancekit.models,
      io.github.stancekit.taxonomy;
  exports io.github.stancekit.internal.passages to
      io.github.stancekit.models,
      io.github.stancekit.taxonomy;
  exports io.github.stancekit.internal.text to
      io.github.stancekit.bayes,
      io.github.stancekit.estimates,
      io.github.stancekit.formats,
      io.github.stancekit.lexicon,
      io.github.stancekit.llm,
      io.github.stancekit.models,
      io.github.stancekit.spark,
      io.github.stancekit.taxonomy;
  exports io.github.stancekit.internal.training to
      io.github.stancekit.models;

  uses io.github.stancekit.data.TableFormat;
  uses io.github.stancekit.modelfile.EncoderLoader;
  uses io.github.stancekit.modelfile.ModelLoader;

  provides io.github.stancekit.modelfile.ModelLoader with
      io.github.stancekit.calibration.Loaders.OfCalibrated,
      io.github.stancekit.calibration.Loaders.OfCascade;
}
