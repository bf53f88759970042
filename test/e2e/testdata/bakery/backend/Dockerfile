FROM python:3.12-slim
ENV PYTHONUNBUFFERED=1 PYTHONDONTWRITEBYTECODE=1
RUN useradd --create-home django && mkdir -p /srv/static && chown django /srv/static
WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
USER django
EXPOSE 8000
CMD ["gunicorn", "bakery.wsgi", "--bind", "0.0.0.0:8000"]
