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
RUN python -m compileall -q hsprofile

# The shipped models need no download. Your own model may need an encoder, which TIRA's --mount-hf-model puts here.
ENV HF_HUB_CACHE=/root/.cache/huggingface/hub HF_HUB_OFFLINE=1

# TIRA joins these words with spaces and runs them through sh, so they hold no quotes.
ENTRYPOINT ["python", "/app/predict.py"]
