ARG BASE=python:3.11-slim
FROM ${BASE}

# PyTorch's CPU index saves several GB of CUDA libraries. If empty, pip's own index is used.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
WORKDIR /app
COPY requirements.txt .
RUN if [ -n "$TORCH_INDEX" ]; then \
      pip install --no-cache-dir --no-deps --index-url "$TORCH_INDEX" "$(grep '^torch==' requirements.txt)"; \
    fi \
 && pip install --no-cache-dir -r requirements.txt \
 && python -c "import shutil, torch; [shutil.rmtree(f'{torch.__path__[0]}/{d}', True) for d in ('include', 'test')]"

COPY predict.py train.py ./
COPY hsprofile hsprofile
COPY models models

# --build-arg BAKE=deep puts that model's transformer in the image, so that `--model deep` works offline.
ARG BAKE=
ENV HF_HOME=/app/huggingface
RUN python -m compileall -q hsprofile \
 && if [ -n "$BAKE" ]; then \
      python -c "import hsprofile; hsprofile.load('$BAKE').score([['fetch the encoder']], 'en')" \
      && chmod -R a+rX "$HF_HOME"; \
    fi
ENV HF_HUB_OFFLINE=1

# TIRA joins these words with spaces and runs them through sh, so they hold no quotes.
ENTRYPOINT ["python", "/app/predict.py"]
