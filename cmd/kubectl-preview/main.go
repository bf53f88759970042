// Command kubectl-preview is the kubectl plugin for previews.
package main

import (
	"os"

	"neuralops.ca/preview-operator/internal/front/cli"
)

func main() { os.Exit(cli.Main()) }
