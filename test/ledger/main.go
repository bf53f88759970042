// Ledger is a server for the tests that, like SQLite or LevelDB, must be alone with its files. It locks /data,
// and writes down there whenever it finds that another process has the lock.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"
)

const ledger = "/data/ledger"

func main() {
	if err := run(os.Getenv("VERSION")); err != nil {
		log.Fatal(err)
	}
}

func run(version string) error {
	file, err := os.OpenFile(ledger, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	write := func(line string) error {
		_, err := fmt.Fprintln(file, line)
		return errors.Join(err, file.Sync())
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return errors.Join(err, write("overlap"))
	}
	if version == "broken" {
		return errors.New("this version cannot start")
	}
	http.HandleFunc("GET /version", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, version) })
	http.HandleFunc("GET /lines", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, ledger) })
	http.HandleFunc("POST /lines/{line}", func(w http.ResponseWriter, r *http.Request) {
		if err := write(r.PathValue("line")); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
	stopping, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	server := &http.Server{Addr: ":8080", ReadHeaderTimeout: time.Minute}
	go func() { log.Print(server.ListenAndServe()) }()
	<-stopping.Done()
	defer time.Sleep(time.Second) // It keeps the lock for a while, as a database does that flushes.
	return server.Shutdown(context.Background())
}
