// Command archive copies volumes to a snapshot and from one. It is static, like the helper, but a program of its own:
// HTTP would double the size and the memory of what every other pod runs.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"os"
	"runtime/debug"
	"time"

	"neuralops.ca/preview-operator/internal/helper/archive"
	"neuralops.ca/preview-operator/internal/helper/install"
)

var commands = map[string]func(args []string) error{
	"send":    send,
	"fetch":   fetch,
	"store":   func(args []string) error { return runStore(args, true) },
	"serve":   func(args []string) error { return runStore(args, false) },
	"install": func([]string) error { return install.Into(install.Folder) },
	// A pod that only has its claims bound runs this.
	"pause": func([]string) error { return nil },
}

func main() {
	if len(os.Args) < 2 || commands[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: archive send|fetch|store|serve|install|pause …")
		os.Exit(2)
	}
	// Only a volume with very many hard links needs this much, and its garbage must not double it.
	debug.SetMemoryLimit(48 << 20)
	if err := commands[os.Args[1]](os.Args[2:]); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", os.Args[1], err)
		if failure, is := errors.AsType[*archive.Failure](err); is {
			os.Exit(failure.Code())
		}
		os.Exit(1)
	}
}

func send(args []string) error {
	flags := flag.NewFlagSet("send", flag.ExitOnError)
	moment := flags.Int64("moment", 0, "when the workloads had stopped, in seconds since 1970")
	// The preview is down while this waits.
	client := clientFrom(flags, args, 3*time.Minute)
	return conclude(client.Send(*moment, flags.Args()))
}

func fetch(args []string) error {
	flags := flag.NewFlagSet("fetch", flag.ExitOnError)
	client := clientFrom(flags, args, 5*time.Minute)
	return conclude(client.Fetch(flags.Args()))
}

func clientFrom(flags *flag.FlagSet, args []string, patience time.Duration) archive.Client {
	client := archive.Client{Token: os.Getenv(archive.TokenVariable), Stall: archive.DefaultStall, Log: os.Stdout}
	flags.StringVar(&client.Store, "store", "", "the URL of the snapshot's store")
	flags.StringVar(&client.Mounts, "mounts", archive.Mounts, "the folder that has each volume under its key")
	flags.DurationVar(&client.Patience, "patience", patience, "how long to wait for the store")
	_ = flags.Parse(args)
	return client
}

func conclude(outcome archive.Outcome) error {
	// The kubelet puts this file into the pod's status. Outside a pod there is none.
	if message, err := os.OpenFile("/dev/termination-log", os.O_WRONLY|os.O_TRUNC, 0); err == nil {
		_ = errors.Join(json.NewEncoder(message).Encode(outcome), message.Close())
	}
	if outcome.Failure != nil {
		return outcome.Failure
	}
	return nil
}

func runStore(args []string, takesUploads bool) error {
	flags := flag.NewFlagSet("store", flag.ExitOnError)
	address := flags.String("address", "", "where to listen")
	if _ = flags.Parse(args); flags.NArg() != 1 || *address == "" {
		return errors.New("it needs -address and one folder")
	}
	handler, err := archive.Store{
		Folder: flags.Arg(0), Token: os.Getenv(archive.TokenVariable), TakesUploads: takesUploads, Stall: archive.DefaultStall, Log: os.Stdout,
	}.Handler()
	if err != nil {
		return err
	}
	// The handler moves these deadlines on for as long as data flows.
	server := http.Server{Addr: *address, Handler: handler, ReadTimeout: archive.DefaultStall, MaxHeaderBytes: 4 << 10}
	return server.ListenAndServe()
}
