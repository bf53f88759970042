package main

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
)

var receipts = os.Getenv("RECEIPTS")

// writeReceipt repeats the item's name to fill about size bytes, in a file that only this user can read.
func writeReceipt(item string, size int) error {
	if receipts == "" {
		return nil
	}
	line := []byte(item + "\n")
	return os.WriteFile(filepath.Join(receipts, filepath.Base(item)), bytes.Repeat(line, 1+size/len(line)), 0o600)
}

// listReceipts names each receipt. A long one has its number of lines too.
func listReceipts(w http.ResponseWriter, _ *http.Request) {
	paths, _ := filepath.Glob(filepath.Join(receipts, "*"))
	var names []string
	for _, path := range paths {
		name := filepath.Base(path)
		content, err := os.ReadFile(path)
		switch lines := bytes.Count(content, []byte(name+"\n")); {
		case err != nil || lines == 0 || lines*(len(name)+1) != len(content):
			name += " is damaged"
		case lines > 1:
			name += fmt.Sprint(" x", lines)
		}
		names = append(names, name)
	}
	w.Header().Set("Content-Type", "text/plain")
	fmt.Fprint(w, strings.Join(names, ","))
}
