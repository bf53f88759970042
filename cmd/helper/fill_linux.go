package main

import (
	"encoding/json"
	"errors"
	"os"
	"runtime/debug"

	"neuralops.ca/preview-operator/internal/helper/fill"
)

func init() {
	commands["fill"] = func(args []string) error {
		tasks := make([]fill.Task, len(args))
		for i, arg := range args {
			if err := json.Unmarshal([]byte(arg), &tasks[i]); err != nil {
				return err
			}
		}
		// The record of a large folder must fit into the memory limit of a small workload.
		debug.SetGCPercent(40)
		outcome := fill.Do(tasks)
		// The kubelet puts this file into the pod's status. Outside a pod there is none.
		if message, err := os.OpenFile("/dev/termination-log", os.O_WRONLY|os.O_TRUNC, 0); err == nil && outcome != (fill.Outcome{}) {
			_ = errors.Join(json.NewEncoder(message).Encode(outcome), message.Close())
		}
		if outcome.Failure != "" {
			return errors.New(outcome.Failure)
		}
		return nil
	}
}
