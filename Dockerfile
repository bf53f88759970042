FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY api api
COPY cmd cmd
COPY internal internal
ARG TARGETARCH
ARG VERSION=devel
RUN export CGO_ENABLED=0 GOOS=linux GOARCH=$TARGETARCH GOFLAGS=-trimpath && \
    flags="-s -w -X neuralops.ca/preview-operator/internal/process/version.Version=$VERSION" && \
    go build -ldflags "$flags" -o /out/manager ./cmd && \
    go build -ldflags "$flags" -o /out/router ./cmd/router && \
    go build -ldflags "$flags" -o /out/console ./cmd/console && \
    go build -ldflags "$flags" -o /out/helper ./cmd/helper && \
    go build -ldflags "$flags" -o /out/archive ./cmd/archive

FROM scratch
COPY --from=build /out/ /
USER 65532:65532
ENTRYPOINT ["/manager"]
