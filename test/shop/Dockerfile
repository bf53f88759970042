FROM golang:1.26 AS build
WORKDIR /src
COPY . .
RUN CGO_ENABLED=0 go build -o /shop .

FROM scratch
COPY --from=build /shop /shop
ENV VERSION=v1
USER 1000
ENTRYPOINT ["/shop"]
