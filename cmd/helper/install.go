package main

import (
	"strings"
	"time"

	"neuralops.ca/preview-operator/internal/helper/install"
)

func init() {
	commands["install"] = func([]string) error { return install.Into(install.Folder) }
	commands["pause"] = func(args []string) error {
		length, err := time.ParseDuration(strings.Join(args, " "))
		time.Sleep(length)
		return err
	}
}
