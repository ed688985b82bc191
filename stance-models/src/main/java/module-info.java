/** Zero-shot, linear, BiLSTM, transformer and evidence models. */
@SuppressWarnings("requires-automatic")
module io.github.stancekit.models {
  requires transitive io.github.stancekit.core;
  requires static ai.djl.api;
  requires static ai.djl.pytorch_engine;
  requires ai.djl.tokenizers;
  requires com.fasterxml.jackson.databind;
  requires com.google.common;
  requires com.microsoft.onnxruntime;
  requires org.apache.commons.io;
  requires org.apache.opennlp.tools;
  requires org.slf4j;
  // DJL and ONNX Runtime need these, and as automatic modules cannot say so.
  requires java.logging;
  requires java.management;

  exports io.github.stancekit.batch;
  exports io.github.stancekit.bilstm;
  exports io.github.stancekit.encoder;
  exports io.github.stancekit.evidence;
  exports io.github.stancekit.linear;
  exports io.github.stancekit.models;
  exports io.github.stancekit.serving;
  exports io.github.stancekit.transformer;
  exports io.github.stancekit.zeroshot;

  provides io.github.stancekit.modelfile.EncoderLoader with
      io.github.stancekit.internal.network.PooledEncoder.Loader;
  provides io.github.stancekit.modelfile.ModelLoader with
      io.github.stancekit.evidence.PassageSettings.Loader,
      io.github.stancekit.evidence.EvidenceFile.BlendedLoader,
      io.github.stancekit.linear.NgramModel.Loader,
      io.github.stancekit.bilstm.BiLstmModel.Loader,
      io.github.stancekit.encoder.EncoderModel.Loader,
      io.github.stancekit.internal.network.Classifier.Loader,
      io.github.stancekit.internal.entailment.EntailmentModel.Loader,
      io.github.stancekit.evidence.EvidenceFile.Loader,
      io.github.stancekit.evidence.internal.stored.StoredReader.Loader,
      io.github.stancekit.internal.shipped.ShippedModel.Loader,
      io.github.stancekit.internal.adapter.AdapterModel.Loader;
}
