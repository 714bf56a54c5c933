import os

os.makedirs("blobs")
for name in "abcd":
    with open(f"blobs/{name}.bin", "wb") as blob:
        blob.write(name.encode() * (3 << 20))

for wanted in (None, 4, 16):
    blobs = sc.binaryFiles("blobs", wanted)
    print(wanted, blobs.getNumPartitions(), blobs.mapValues(len).values().glom().collect())
