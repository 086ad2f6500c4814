# One pod for each shard of a count.
apiVersion: batch/v1
kind: Job
metadata:
  name: nqueens-count
spec:
  completionMode: Indexed
  completions: 64 # The same as --shards.
  parallelism: 8
  backoffLimitPerIndex: 3
  # So many failures have one cause, such as a volume that can't be written.
  maxFailedIndexes: 7
  podFailurePolicy:
    rules:
      # Losing its node is not the shard's fault.
      - action: Ignore
        onPodConditions:
          - type: DisruptionTarget
            status: "True"
      # Trying again does not mend a bad argument.
      - action: FailJob
        onExitCodes:
          operator: In
          values: [2]
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      # Half a shard has nothing to save.
      terminationGracePeriodSeconds: 1
      securityContext:
        runAsNonRoot: true
        fsGroup: 65532 # Many shared volumes ignore this; see volume.yaml.
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: count
          image: nqueens:local
          args:
            - count
            - "22"
            - --shards=64
            - --shard=$(JOB_COMPLETION_INDEX)
            - --out=/shards/count # The same as in merge.yaml, and a new one for each count.
          resources:
            limits:
              cpu: 1
              memory: 512Mi
          volumeMounts:
            - name: shards
              mountPath: /shards
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
      volumes:
        - name: shards
          persistentVolumeClaim:
            claimName: nqueens-shards
