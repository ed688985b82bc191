package io.github.stancekit.internal.torch;

import ai.djl.engine.Engine;
import ai.djl.engine.EngineException;
import ai.djl.ndarray.NDManager;
import ai.djl.pytorch.jni.JniUtils;
import ai.djl.util.cuda.CudaUtils;
import com.google.common.base.Throwables;
import io.github.stancekit.BadInputException;
import io.github.stancekit.StanceException;
import io.github.stancekit.internal.runtime.Natives;
import io.github.stancekit.serving.Device;

/** Loads PyTorch, and finds the device to use. Never lets DJL download it. */
final class Torch {
  private Torch() {}

  /** DJL cannot load its CUDA build at all without the system's {@code libcudart}. */
  static int gpus() {
    return TorchInstall.hasCudaBuild() && Natives.loadDjl(CudaUtils::hasCuda)
        ? engine().getGpuCount()
        : 0;
  }

  /** Opens a root manager on a device, which the caller closes. */
  static NDManager manager(Device device) {
    TorchInstall.require(device);
    int wanted = device.gpuIndex().orElse(-1);
    int gpus = gpus();
    if (wanted >= gpus) {
      throw new BadInputException(
          "there is no GPU "
              + wanted
              + " to use, as PyTorch finds "
              + gpus
              + "; "
              + TorchInstall.CUDA_CURE);
    }
    boolean gpu = wanted >= 0 || (device.equals(Device.AUTO) && gpus > 0);
    return engine()
        .newBaseManager(gpu ? ai.djl.Device.gpu(Math.max(0, wanted)) : ai.djl.Device.cpu());
  }

  static Engine engine() {
    return Natives.loadDjl(
        () -> {
          try {
            Engine engine = Engine.getEngine("PyTorch");
            keepToQuota();
            return engine;
          } catch (EngineException | LinkageError e) {
            throw new StanceException(
                "cannot load PyTorch ("
                    + Throwables.getRootCause(e).toString().replaceAll("\\s+", " ")
                    + "); check that its native jar is for this platform, that its jars' versions"
                    + " belong together, and that a CUDA one has a GPU and libcudart",
                e);
          }
        });
  }

  /** PyTorch counts the machine's cores, where Java counts those that a container may use. */
  private static void keepToQuota() {
    int cores = Runtime.getRuntime().availableProcessors();
    if (System.getProperty("ai.djl.pytorch.num_threads") == null
        && System.getenv("OMP_NUM_THREADS") == null
        && JniUtils.getNumThreads() > cores) {
      JniUtils.setNumThreads(cores);
    }
  }
}
