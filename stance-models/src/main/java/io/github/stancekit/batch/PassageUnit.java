package io.github.stancekit.batch;

/** The size of the passages that a document's rows stand for. */
public enum PassageUnit {
  SENTENCE,
  /** Text between empty lines or, in a document that has none, between line breaks. */
  PARAGRAPH
}
