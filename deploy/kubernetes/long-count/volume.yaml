# Holds the shard files. It outlives the Jobs, so a count that is started again resumes.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: nqueens-shards
spec:
  # Pods on many nodes write at once. Set storageClassName if the default class cannot do that.
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 1Gi
