apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: nqueens
spec:
  # Draining nodes takes one pod at a time, and the autoscaler keeps at least two.
  maxUnavailable: 1
  # A pod that is not ready serves nobody, so it must not hold up a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: nqueens
