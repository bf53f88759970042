FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -o /out/ledger . && mkdir -m 700 /out/data && echo 'ledger:x:10001:10001::/:' >/out/passwd

FROM scratch
COPY --from=build /out/passwd /etc/passwd
COPY --from=build /out/ledger /ledger
COPY --from=build --chown=10001:10001 /out/data /data
USER ledger
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s CMD ["/ledger", "health"]
ENTRYPOINT ["/ledger"]
CMD ["serve"]
